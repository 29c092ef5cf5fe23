import { HowdahError } from "../../../shared/errors.ts";
import type { JobRequest } from "../../../shared/job-request.ts";
import { outputCodecOf, outputKindOf } from "../../engine/conf/io-formats.ts";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { encodingOf, UTF_8 } from "../../formats/text/encoding.ts";

/** The application master deletes mapreduce.job.dir, whatever is in it. */
const RESERVED = /^mapreduce\.job\.(dir|cache\.(files|archives)(\..*)?)$/;

export function cannotRun(reason: string, cure: string): HowdahError {
  return new HowdahError(
    "invalidJob",
    `This job cannot run on YARN: ${reason}. ${cure}, or run it on the embedded engine.`,
  );
}

/** What would fail on the cluster, or give something else than the embedded engine does. */
export function refuseUnfit(request: JobRequest, job: PreparedJob): void {
  const { conf, format, plan } = job;
  const reserved = job.details.configuration.find(({ name }) => RESERVED.test(name));
  if (reserved) throw cannotRun(`Howdah itself sets ${reserved.name}`, "Leave it out");
  if (request.replace) {
    throw cannotRun("Hadoop cannot replace an output", "Delete the old one first");
  }
  if (format.splitting === "combined") {
    throw cannotRun("its splits would hold several files", "Use the plain input format");
  }
  if (plan.program.kind === "streaming") {
    if (encodingOf(new Uint8Array(), conf.text("howdah.input.encoding").trim()) !== UTF_8) {
      throw cannotRun("Hadoop Streaming reads only UTF-8", "Save the input as that");
    }
    if (conf.text("mapreduce.output.basename") !== "part") {
      throw cannotRun("Hadoop Streaming has no mapreduce.output.basename", "Leave it out");
    }
    return;
  }
  const codec = outputCodecOf(conf)?.name ?? "deflate";
  if (outputKindOf(conf) === "sequenceFile" && !["gzip", "deflate"].includes(codec)) {
    throw cannotRun(`its SequenceFiles would need ${codec} on the nodes`, "Use gzip or deflate");
  }
}
