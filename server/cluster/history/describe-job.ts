import type { JobDetails } from "../../../shared/job-details.ts";
import { pathsOf, type JobPaths } from "../../jobs/job-paths.ts";
import type { Connection } from "../connection.ts";
import type { JobApi } from "./job-api.ts";

export interface JobDescription {
  readonly details: JobDetails;
  readonly paths: JobPaths;
}

/** What the configuration tells of a job that Howdah did not stage. */
export async function describeJob(connection: Connection, api: JobApi): Promise<JobDescription> {
  const configuration = await api.configuration();
  const { inputs, output = "" } = pathsOf(configuration);
  const own = async (uri: string): Promise<string | undefined> => {
    const path = await connection.pathOf(uri);
    return path?.startsWith("/") ? connection.info.uri + path : undefined;
  };
  return {
    details: { configuration, sources: [] },
    paths: {
      inputs: await Promise.all(inputs.map(async (input) => (await own(input)) ?? input)),
      output: await own(output),
    },
  };
}
