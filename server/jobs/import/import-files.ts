import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { HowdahError } from "../../../shared/errors.ts";
import { propertyOf, type ConfProperty } from "../../../shared/job-details.ts";
import type { JobEvent } from "../../../shared/job-events.ts";
import type { ImportResult } from "../../../shared/job-import.ts";
import type { JobSummary } from "../../../shared/report/job-report.ts";
import { parseConfXml } from "../../formats/conf-xml.ts";
import { pathsOf } from "../job-paths.ts";
import type { JobStore } from "../job-store.ts";
import { paced } from "../paced.ts";
import { jobsFromConsole } from "./console-jobs.ts";
import { type ImportedJob, JOB_ID, refusal } from "./imported-job.ts";
import { jobFromJhist } from "./jhist-job.ts";
import { isJhist } from "./read-jhist.ts";

const MAX_CONSOLE_MIB = 16;

export interface ImportFile {
  readonly name: string;
  readonly bytes: Buffer;
}

/** Takes histories, configurations and console output, known by their content, in any order. */
export async function importFiles(
  store: JobStore,
  files: readonly ImportFile[],
  user: string,
): Promise<ImportResult> {
  const jobs = new Map<string, ImportedJob>();
  const confs = new Map<string, ConfProperty[]>();
  const refusals: string[] = [];
  async function orRefuse(step: () => unknown): Promise<void> {
    try {
      await step();
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
      refusals.push(error.message);
    }
  }

  const isConf = ({ bytes }: ImportFile): boolean =>
    /^\s*<(\?xml|!--|configuration)/.test(legacyHookDecode(bytes.subarray(0, 200)));
  for await (const file of paced(files.filter((each) => !isConf(each)))) {
    await orRefuse(async () => {
      for (const job of await jobsIn(file, user)) {
        const [{ jobId }] = job;
        if (jobs.get(jobId)?.[0].importedFrom !== "jhist") jobs.set(jobId, job);
      }
    });
  }
  for await (const { name, bytes } of paced(files.filter(isConf))) {
    await orRefuse(async () => {
      const conf = parseConfXml(bytes, name).map((property) => ({
        name: property.name,
        value: property.value,
        source: property.source ?? name,
      }));
      const id = jobIdOf(name, conf, [...jobs.keys()]);
      if (!jobs.has(id)) jobs.set(id, await earlierImport(store, id, name));
      confs.set(id, conf);
    });
  }
  const summaries: JobSummary[] = [];
  for await (const [id, job] of paced(jobs)) summaries.push(await save(store, job, confs.get(id)));
  return { jobs: summaries, refusals };
}

async function jobsIn({ name, bytes }: ImportFile, user: string): Promise<ImportedJob[]> {
  if (isJhist(bytes)) return [await jobFromJhist(bytes, name)];
  if (bytes.length > MAX_CONSOLE_MIB * 2 ** 20) {
    throw refusal(
      name,
      `it is no .jhist file, and console output is limited to ${MAX_CONSOLE_MIB} MiB.`,
    );
  }
  return jobsFromConsole(legacyHookDecode(bytes), name, user);
}

/** By its name or its staging folder, whichever is a job at hand; else the only job at hand. */
function jobIdOf(fileName: string, conf: readonly ConfProperty[], atHand: string[]): string {
  const clues = [fileName, propertyOf(conf, "mapreduce.job.dir") ?? ""];
  const ids = clues.flatMap((clue) => JOB_ID.exec(clue)?.[0] ?? []);
  const id = ids.find((each) => atHand.includes(each)) ?? ids.at(0);
  if (id !== undefined || atHand.length === 1) return id ?? atHand[0];
  throw refusal(fileName, "it names no job. Give it the name JOB_ID_conf.xml.");
}

async function earlierImport(store: JobStore, id: string, fileName: string): Promise<ImportedJob> {
  if (!store.find(id)?.importedFrom) {
    const reason = `it is only the configuration of ${id}. Import the job's .jhist file with it.`;
    throw refusal(fileName, reason);
  }
  const events: JobEvent[] = [];
  for await (const event of paced(store.events(id))) events.push(event);
  return events as unknown as ImportedJob;
}

/** A job that comes again without its configuration keeps the one that it had. */
function save(
  store: JobStore,
  [submitted, ...events]: ImportedJob,
  given: readonly ConfProperty[] | undefined,
): Promise<JobSummary> {
  const earlier = store.find(submitted.jobId) && store.document(submitted.jobId, "details");
  const configuration = given ?? earlier?.configuration ?? [];
  const job = [{ ...submitted, ...pathsOf(configuration) }, ...events];
  return store.import(job, { configuration, sources: [] });
}
