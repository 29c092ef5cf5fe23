import type { ConfProperty } from "../../../shared/job-details.ts";
import { jobIdOf } from "../../../shared/job-ids.ts";
import { baseName, joinPath, parsePathUri } from "../../../shared/paths.ts";
import { GIVEN } from "../../engine/conf/effective-conf.ts";
import type { JobConf } from "../../engine/conf/job-conf.ts";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { formatConfXml } from "../../formats/conf-xml.ts";
import type { FileContent } from "../../fs/file-system.ts";
import type { Connection } from "../connection.ts";
import { Unavailable } from "../rest/faults.ts";
import { defaultFileSystem } from "../site/addresses.ts";
import { applicationOf, cacheSettings, taskClasspath, type Resource } from "./application.ts";
import { jobArchive } from "./job-archive.ts";
import { jobSettings, type Settings } from "./job-settings.ts";
import type { ClusterSplit } from "./plan-splits.ts";
import { cannotRun } from "./refusals.ts";
import { splitFiles } from "./split-files.ts";
import { DEFAULT_STAGING, jobFolderOf, makeJobFolder, STAGING_PROPERTY } from "./staging.ts";
import { ARCHIVE_LINK, NODE_LINK } from "./task-script.ts";

const STREAMING_LINK = "howdah-streaming.jar";
/** The engine's defaults for these would not suit Hadoop's own merge. */
const HADOOP_DECIDES = ["mapreduce.task.io.sort.factor"];

export interface Submitted {
  readonly jobId: string;
  /** What the cluster was told. */
  readonly configuration: readonly ConfProperty[];
}

/** Stages a job and hands it to YARN. */
export async function submit(
  connection: Connection,
  user: string,
  job: PreparedJob,
  splits: readonly ClusterSplit[],
): Promise<Submitted> {
  const { conf } = job;
  const [fs, yarn] = [connection.fileSystem(user), connection.yarn(user)];
  const fileSystem = defaultFileSystem(await connection.site());
  const extras = await shippedFiles(connection, user, conf);
  const application = await yarn.newApplication();
  checkMemory(conf, application["maximum-resource-capability"].memory);
  const id = application["application-id"];
  const jobId = jobIdOf(id);
  const root = await connection.requirePath(conf.get(STAGING_PROPERTY) ?? DEFAULT_STAGING);
  const folder = jobFolderOf(root, user, jobId);
  await makeJobFolder(fs, folder, user);

  const stage = async (link: string, name: string, content: FileContent): Promise<Resource> => {
    const path = joinPath(folder, name);
    await fs.createInPlace(path, content);
    return { link, file: await fs.status(path), isArchive: name.endsWith(".zip") };
  };
  try {
    const { data, index } = splitFiles(
      splits.map((split) => ({ ...split, path: fileSystem + split.path })),
    );
    const [archive, ...splitResources] = await Promise.all([
      stage(ARCHIVE_LINK, "howdah.zip", jobArchive(job, splits, !!extras.node)),
      stage("jobSubmitDir/job.split", "job.split", data),
      stage("jobSubmitDir/job.splitmetainfo", "job.splitmetainfo", index),
    ]);
    const forTasks = [archive, ...Object.values(extras).filter((each) => each !== undefined)];
    const streamingJar = extras.streaming
      ? `$PWD/${STREAMING_LINK}`
      : conf.get("howdah.streaming.jar");
    const configuration = withSettings(job.details.configuration, {
      ...jobSettings(job),
      ...cacheSettings(fileSystem, forTasks),
      "fs.defaultFS": fileSystem,
      "mapreduce.framework.name": "yarn",
      "mapreduce.job.ubertask.enable": false,
      [STAGING_PROPERTY]: root,
      "mapreduce.job.dir": fileSystem + folder,
      "mapreduce.job.maps": splits.length,
      "mapreduce.application.classpath": taskClasspath(conf, streamingJar),
      "mapreduce.input.fileinputformat.inputdir": job.inputs
        .map((path) => fileSystem + path)
        .join(),
      "mapreduce.output.fileoutputformat.outputdir": fileSystem + job.output,
    });
    const jobXml = await stage("job.xml", "job.xml", Buffer.from(formatConfXml(configuration)));
    const resources = [jobXml, ...splitResources, ...(extras.framework ? [extras.framework] : [])];
    const hdfsToken = connection.config.tokens.hdfs;
    await yarn
      .submit(applicationOf({ id, conf, fileSystem, resources, hdfsToken }))
      .catch(async (error: unknown) => {
        const mayHaveArrived = error instanceof Unavailable && error.reason === "lost";
        if (!mayHaveArrived || !(await yarn.application(id))) throw error;
      });
    return { jobId, configuration };
  } catch (error) {
    await fs.delete(folder, { recursive: true }).catch(() => {});
    throw error;
  }
}

/** Files that are on HDFS already, and go to each task's node. */
async function shippedFiles(
  connection: Connection,
  user: string,
  conf: JobConf,
): Promise<Record<"node" | "streaming" | "framework", Resource | undefined>> {
  const resourceAt = async (uri: string, link: string): Promise<Resource> => ({
    link,
    file: await connection.fileSystem(user).status(await connection.requirePath(uri)),
    isArchive: /\.(tar|tar\.gz|tgz|zip)$/i.test(uri),
  });
  const ifOnHdfs = (name: string, link: string): Promise<Resource> | undefined => {
    const value = conf.get(name)?.trim() ?? "";
    return parsePathUri(value).scheme ? resourceAt(value, link) : undefined;
  };
  const [framework, link] =
    conf.get("mapreduce.application.framework.path")?.trim().split("#") ?? [];
  return {
    node: await ifOnHdfs("howdah.node.command", NODE_LINK),
    streaming: await ifOnHdfs("howdah.streaming.jar", STREAMING_LINK),
    framework: framework ? await resourceAt(framework, link ?? baseName(framework)) : undefined,
  };
}

/** The application master would kill the job, after its wait in the queue. */
function checkMemory(conf: JobConf, largest: number): void {
  const names = ["mapreduce.map.memory.mb", "mapreduce.reduce.memory.mb"] as const;
  const name = names.find((each) => conf.number(each) > largest);
  if (!name) return;
  throw cannotRun(`${name} is over ${largest}, the cluster's largest container`, "Ask for less");
}

/** What has no effect on the embedded engine may well have one on a cluster. */
export function holdsOnCluster(note: string): boolean {
  return !note.startsWith("Has no effect");
}

function withSettings(own: readonly ConfProperty[], settings: Settings): ConfProperty[] {
  const kept = own
    .filter(({ name, source }) => source !== "default" || !HADOOP_DECIDES.includes(name))
    .filter(({ name }) => !(name in settings))
    .map((each) => (holdsOnCluster(each.note ?? "") ? each : { ...each, note: undefined }));
  const given = Object.entries(settings).flatMap(([name, value]) =>
    value === undefined ? [] : { name, value: String(value), source: GIVEN },
  );
  return [...kept, ...given].sort((first, second) => (first.name < second.name ? -1 : 1));
}
