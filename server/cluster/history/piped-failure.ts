import { z } from "zod";
import type { AttemptLogs } from "../../../shared/job-details.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import { shortened } from "../../engine/task/failure.ts";
import type { Failure } from "../../engine/task/protocol.ts";
import { FAILURE_PREFIX } from "../task/protocol.ts";

const FAILURE_LINE = new RegExp(`^${FAILURE_PREFIX}(.*)\\n?`, "m");
/** What the JVM around a script prints by itself. */
const JVM_NOISE = /^(log4j:|SLF4J:|WARNING: |Picked up |\s*$)/;
const TAIL_LINES = 30;

/** Any job on the cluster can print such a line. */
const failureSchema = z.object({
  message: z.string(),
  isCertain: z.boolean(),
  quotesNothing: z.boolean().optional(),
  trace: z.string().optional(),
  key: z.string().optional(),
  record: z.object({ file: z.string(), offset: z.number(), text: z.string() }).optional(),
});

export type Diagnose = (failure: Failure) => Diagnostic;

export function withoutFailureLine({ stdout, stderr }: AttemptLogs): AttemptLogs {
  return { stdout, stderr: stderr.replace(FAILURE_LINE, "") };
}

/** Hadoop knows only that a subprocess failed. Why it did is in the attempt's standard error. */
export function explainFailure(
  hadoops: Diagnostic,
  stderr: string,
  diagnose: Diagnose = ({ isCertain: _, ...diagnostic }) => diagnostic,
): Diagnostic {
  if (/Class org\.apache\.hadoop\.streaming\.\S+ not found/.test(hadoops.message)) {
    const message =
      "This node of the cluster has no hadoop-streaming jar where Howdah looks for it. Set howdah.streaming.jar to its path on the nodes, or to an hdfs:// copy.";
    return { message, quotesNothing: true };
  }
  const [, code] = /subprocess failed with code (\d+)/.exec(hadoops.message) ?? [];
  if (code === undefined) return hadoops;
  const failure = parseFailure(stderr);
  if (failure) return diagnose(failure);
  const lines = stderr.split("\n").filter((line) => !JVM_NOISE.test(line));
  const cause = lines.findLast((line) => line.startsWith("FATAL ERROR")) ?? lines.at(-1);
  return {
    message: `${cause ? `${shortened(cause, 1000)}\n` : ""}The task's program exited with code ${code}.`,
    trace: lines.slice(-TAIL_LINES).join("\n") || undefined,
  };
}

function parseFailure(stderr: string): Failure | undefined {
  try {
    return failureSchema.parse(JSON.parse(FAILURE_LINE.exec(stderr)?.[1] ?? ""));
  } catch {
    return undefined;
  }
}
