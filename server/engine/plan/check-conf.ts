import { encodingOf } from "../../formats/text/encoding.ts";
import { mapOutputCodecOf, outputCodecOf, outputKindOf } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import { keyOrderOf, partitionHashOf } from "../streaming/key-fields.ts";
import { checkOutputName } from "../task/task-output.ts";

/** Makes each choice that a task will make from the configuration, so that a bad one is refused now. */
export function checkConf(conf: JobConf, isStreaming: boolean): void {
  outputKindOf(conf);
  outputCodecOf(conf);
  mapOutputCodecOf(conf);
  encodingOf(new Uint8Array(), conf.text("howdah.input.encoding").trim());
  checkOutputName(conf.text("mapreduce.output.basename"), "mapreduce.output.basename");
  if (!isStreaming) return;
  keyOrderOf(conf);
  partitionHashOf(conf);
}
