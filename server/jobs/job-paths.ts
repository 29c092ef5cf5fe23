import { propertyOf, type ConfProperty } from "../../shared/job-details.ts";
import type { JobSubmitted } from "../../shared/job-events.ts";

export type JobPaths = Pick<JobSubmitted, "inputs" | "output">;

/** The paths in the configuration of a job that Hadoop ran. */
export function pathsOf(configuration: readonly ConfProperty[]): JobPaths {
  const listed = propertyOf(configuration, "mapreduce.input.fileinputformat.inputdir");
  // A comma inside a path is escaped with a backslash.
  const inputs = listed?.match(/(?:\\.|[^,])+/g)?.map((path) => path.replace(/\\(.)/g, "$1"));
  const output = propertyOf(configuration, "mapreduce.output.fileoutputformat.outputdir");
  return { inputs: inputs ?? [], output: output || undefined };
}
