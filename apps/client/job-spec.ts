import { readdir, readFile, stat } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { HowdahError } from "../../shared/errors.ts";
import type {
  JobRequest,
  Program,
  Setting,
  SideFile,
  StreamingProgram,
} from "../../shared/job-request.ts";
import { baseName, parsePathUri } from "../../shared/paths.ts";

export type StreamingSpec = Omit<StreamingProgram, "kind">;

export interface JobSpec {
  /** A job file on this machine, an example's name, or the commands of a streaming job. */
  readonly job: string | URL | StreamingSpec;
  /** Files, folders or globs; relative to the user's home. */
  readonly input: string | readonly string[];
  readonly output: string;
  /** As for `-fs`: with an `hdfs://` URI, here or as a path, the job runs on the attached cluster. */
  readonly fileSystem?: string;
  /** If the job succeeds, an existing output goes to the trash. */
  readonly replace?: boolean;
  /** As for `-D`; or a list, in which later settings win. */
  readonly conf?: Readonly<Record<string, string | number | boolean>> | readonly Setting[];
  /** As for `-files`: local files or folders, or `hdfs://` files, each with an optional `#NAME`. */
  readonly files?: readonly string[];
}

/** Gathers what a job needs from this machine, since the server may be on another. */
export async function toJobRequest({
  job,
  input,
  output,
  fileSystem,
  replace,
  conf = [],
  files = [],
}: JobSpec): Promise<JobRequest> {
  return {
    program: await programOf(job),
    inputs: [input].flat(),
    output,
    fileSystem,
    replace,
    conf: Array.isArray(conf)
      ? conf
      : Object.entries(conf).map(([name, value]) => ({ name, value: String(value) })),
    files: (await Promise.all([...new Set(files)].map(sideFilesOf))).flat(),
  };
}

async function programOf(job: JobSpec["job"]): Promise<Program> {
  if (typeof job === "object" && !(job instanceof URL)) return { kind: "streaming", ...job };
  const file = job instanceof URL ? fileURLToPath(job) : job;
  if (/^[\w-]+$/.test(file)) return { kind: "example", name: file };
  if (!(await stat(file).catch(() => undefined))?.isFile()) {
    throw new HowdahError(
      "invalidJob",
      `There is no job file ${path.resolve(file)}. Check the path.`,
    );
  }
  if (!/\.[cm]?[jt]s$/i.test(file)) {
    throw new HowdahError(
      "invalidJob",
      `${file} is not a .ts or .js job. For Python and shell scripts, use \`howdah streaming\`.`,
    );
  }
  const { bundleFile } = await import("../../server/engine/compile/bundle.ts");
  return { kind: "bundle", fileName: path.basename(file), code: await bundleFile(file) };
}

async function sideFilesOf(spec: string): Promise<SideFile[]> {
  const isPlain = await stat(spec).then(Boolean, () => false);
  const [, location = spec, link] = (!isPlain && /^(.+)#([^#]+)$/.exec(spec)) || [];
  const uri = parsePathUri(location);
  if (uri.scheme !== "" && uri.scheme !== "file")
    return [{ name: link ?? baseName(uri.path), path: location }];
  const file = uri.scheme === "file" ? fileURLToPath(location) : location;
  return localFiles(file, link ?? path.basename(path.resolve(file)));
}

async function localFiles(file: string, name: string): Promise<SideFile[]> {
  const status = await stat(file).catch(() => {
    throw new HowdahError(
      "fileNotFound",
      `The side file ${path.resolve(file)} does not exist. Check the path.`,
    );
  });
  if (!status.isDirectory()) return [{ name, base64: await readFile(file, "base64") }];
  const children = await readdir(file);
  return (
    await Promise.all(
      children.map((child) => localFiles(path.join(file, child), `${name}/${child}`)),
    )
  ).flat();
}
