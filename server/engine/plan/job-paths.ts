import { HowdahError } from "../../../shared/errors.ts";
import { parsePathUri, resolvePath } from "../../../shared/paths.ts";
import type { JobStorage } from "../../fs/job-storage.ts";

/** Makes a path as a user typed it absolute: `in`, `/in` or `hdfs://host:9000/in`. */
export async function jobPath(storage: JobStorage, typed: string): Promise<string> {
  const { scheme, path } = parsePathUri(typed);
  const ownSchemes = storage.scheme === "HDFS" ? ["", "hdfs", "webhdfs"] : ["", "file"];
  if (!ownSchemes.includes(scheme)) {
    const advice =
      storage.scheme === "HDFS"
        ? "Store it with `howdah dfs -put`, or run on the local disk with --local."
        : "Leave out --local to run on the server's files.";
    throw new HowdahError("invalidInput", `This job cannot reach ${typed}. ${advice}`);
  }
  return resolvePath(await storage.fs.workingDirectory(), path);
}
