import type { JobDetails } from "../../../shared/job-details.ts";
import type { JobSubmitted } from "../../../shared/job-events.ts";
import type { Connection } from "../connection.ts";
import type { JobApi } from "./job-api.ts";

export interface JobDescription {
  readonly details: JobDetails;
  readonly paths: Pick<JobSubmitted, "inputs" | "output">;
}

/** What the configuration tells of a job that Howdah did not stage. */
export async function describeJob(connection: Connection, api: JobApi): Promise<JobDescription> {
  const configuration = await api.configuration();
  const valueOf = (name: string): string =>
    configuration.find((property) => property.name === name)?.value ?? "";
  const own = async (uri: string): Promise<string | undefined> => {
    const path = await connection.pathOf(uri);
    return path?.startsWith("/") ? connection.info.uri + path : undefined;
  };
  // Hadoop escapes a comma in a path with a backslash.
  const listed = valueOf("mapreduce.input.fileinputformat.inputdir").match(/(\\.|[^,])+/g) ?? [];
  const inputs = listed.map((input) => input.replace(/\\(.)/g, "$1"));
  return {
    details: { configuration, sources: [] },
    paths: {
      inputs: await Promise.all(inputs.map(async (input) => (await own(input)) ?? input)),
      output: await own(valueOf("mapreduce.output.fileoutputformat.outputdir")),
    },
  };
}
