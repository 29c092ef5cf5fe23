import { HowdahError, isErrorKind } from "../../../shared/errors.ts";
import { printable } from "../../../shared/printable.ts";
import { requestJson } from "../../client/api.ts";
import { findServer } from "../../client/connection.ts";
import type { JobHandle } from "../../client/index.ts";

/** `howdah job -logs JOB_ID [ATTEMPT_ID]`. */
export async function printLogs(job: JobHandle, wanted: string | undefined): Promise<void> {
  const path = `/api/jobs/${encodeURIComponent(job.id)}/logged-attempts`;
  const { attempts } = await requestJson<{ attempts: string[] }>(findServer(), path);
  let hasPrinted = false;
  for (const id of wanted === undefined ? attempts : [wanted]) {
    const logs = await job.logs(id).catch((error: unknown) => {
      if (!isErrorKind(error, "notFound")) throw error;
      const advice = `\`howdah job -history all ${job.id}\` lists them.`;
      throw new HowdahError("illegalArgument", `The job has no attempt ${id}. ${advice}`);
    });
    for (const stream of ["stdout", "stderr"] as const) {
      if (logs[stream] === "") continue;
      const text = printable(logs[stream].trimEnd());
      console.log(
        `Attempt: ${id}\nLogType:${stream}\nLogContents:\n${text}\nEnd of LogType:${stream}\n`,
      );
      hasPrinted = true;
    }
  }
  if (!hasPrinted) console.error("Nothing was printed to stdout or stderr.");
}
