import { randomInt } from "node:crypto";
import { tmpdir, userInfo } from "node:os";
import { pathToFileURL } from "node:url";
import { EmbeddedRunner } from "../../../server/engine/embedded-runner.ts";
import { exampleNamed } from "../../../server/engine/example-catalogue.ts";
import type { Inspection } from "../../../server/engine/plan/prepare-job.ts";
import type { JobObserver } from "../../../server/engine/runner.ts";
import { localJobStorage } from "../../../server/fs/local/job-storage.ts";
import { fromNativePath } from "../../../server/fs/local/native-path.ts";
import { packagePath } from "../../../server/package-root.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { JobEvent } from "../../../shared/job-events.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import { printable } from "../../../shared/printable.ts";
import { foldEvents } from "../../../shared/report/fold.ts";
import type { JobReport } from "../../../shared/report/job-report.ts";
import { toJobRequest, type JobSpec } from "../../client/job-spec.ts";
import type { JobPrinter } from "./job-printer.ts";

const FOLD_MILLIS = 200;

/** Runs a job on the local disk, with an engine of this process's own. */
export async function runLocally(
  spec: JobSpec,
  printer: JobPrinter,
  inspectPort?: string,
): Promise<JobReport> {
  const inspect = inspectPort === undefined ? undefined : inspection(spec, inspectPort);
  const runner = new EmbeddedRunner({
    storageFor: localJobStorage,
    scratchRoot: tmpdir(),
    spares: 0,
    // A debugger attaches to one process.
    cores: inspect && 1,
    inspect,
  });
  const kill = new AbortController();
  const onSignal = (): void => kill.abort("The job was interrupted.");
  process.once("SIGINT", onSignal).once("SIGTERM", onSignal);

  let report: JobReport | undefined;
  const events: JobEvent[] = [];
  const fold = (): JobReport => {
    report = foldEvents(report, events.splice(0));
    printer.progress(report);
    return report;
  };
  let timer: NodeJS.Timeout | undefined;
  try {
    const request = await toJobRequest(spec);
    const paths = { inputs: request.inputs.map(localPath), output: localPath(request.output) };
    const job = await runner.accept(
      { ...request, ...paths },
      process.env.HADOOP_USER_NAME || userInfo().username,
    );
    const id = `job_local${randomInt(2 ** 31)}_0001`;
    printer.submitted(id, undefined, job.details.configuration);
    timer = setInterval(fold, FOLD_MILLIS);
    await job.run(id, observer(events), kill.signal);
    return fold();
  } finally {
    clearInterval(timer);
    await runner.close();
  }
}

function inspection({ job }: JobSpec, port: string): Inspection {
  if (!/^\d+$/.test(port))
    throw new HowdahError("illegalArgument", `--inspect takes a port, not "${port}".`);
  const file = exampleNamed(job as string)
    ? packagePath("examples", job as string)
    : (job as string);
  return { port: Number(port), sourceRoot: new URL(".", pathToFileURL(file)).href };
}

/** There is no history to keep what a local job prints, so it goes to standard error. */
function observer(events: JobEvent[]): JobObserver {
  const printed = new Map<string, AttemptLogs>();
  return {
    event(event) {
      events.push(event);
      if (event.type === "attemptFinished") printed.delete(event.attemptId);
    },
    logs(attemptId, logs) {
      for (const stream of ["stdout", "stderr"] as const) {
        process.stderr.write(
          printable(logs[stream].slice(printed.get(attemptId)?.[stream].length)),
        );
      }
      printed.set(attemptId, logs);
    },
  };
}

function localPath(typed: string): string {
  const { scheme, path } = parsePathUri(typed);
  return scheme === "" || scheme === "file" ? fromNativePath(path) : typed;
}
