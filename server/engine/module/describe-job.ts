import type { JobDescription } from "../task/protocol.ts";
import { loadJob } from "./load-job.ts";

const OUTPUT_CLASSES = {
  text: "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat",
  sequenceFile: "org.apache.hadoop.mapreduce.lib.output.SequenceFileOutputFormat",
};

export function describeJob(code: string): JobDescription {
  const { input = "text", conf, name, reducers, output } = loadJob(code);
  const fromFields = {
    "mapreduce.job.name": name,
    "mapreduce.job.reduces": reducers,
    "mapreduce.job.outputformat.class": output && OUTPUT_CLASSES[output],
  };
  return {
    input,
    conf: [...Object.entries(conf ?? {}), ...Object.entries(fromFields)]
      .filter(([, value]) => value !== undefined)
      .map(([property, value]) => [property, String(value)]),
  };
}
