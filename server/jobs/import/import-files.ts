import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { HowdahError, isErrorKind } from "../../../shared/errors.ts";
import type { ConfProperty } from "../../../shared/job-details.ts";
import type { ImportResult } from "../../../shared/job-import.ts";
import type { JobSummary } from "../../../shared/report/job-report.ts";
import { parseConfXml } from "../../formats/conf-xml.ts";
import type { JobStore } from "../job-store.ts";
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
    /^\s*<(\?xml|configuration)/.test(legacyHookDecode(bytes.subarray(0, 200)));
  for (const file of files.filter((each) => !isConf(each))) {
    await orRefuse(async () => {
      for (const job of await jobsIn(file, user)) {
        const [{ jobId }] = job;
        if (jobs.get(jobId)?.[0].importedFrom !== "jhist") jobs.set(jobId, job);
      }
    });
  }
  for (const { name, bytes } of files.filter(isConf)) {
    await orRefuse(() => {
      const conf = parseConfXml(bytes, name).map((property) => ({
        name: property.name,
        value: property.value,
        source: property.source ?? name,
      }));
      const id = jobIdOf(name, conf, [...jobs.keys()]);
      if (!jobs.has(id)) jobs.set(id, earlierImport(store, id, name));
      confs.set(id, conf);
    });
  }
  const summaries = [...jobs].map(([id, job]) => save(store, job, confs.get(id)));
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

function valueOf(properties: readonly ConfProperty[], name: string): string | undefined {
  return properties.findLast((property) => property.name === name)?.value || undefined;
}

/** By its name or its staging folder, whichever is a job at hand; else the only job at hand. */
function jobIdOf(fileName: string, conf: readonly ConfProperty[], atHand: string[]): string {
  const clues = [fileName, valueOf(conf, "mapreduce.job.dir") ?? ""];
  const ids = clues.flatMap((clue) => JOB_ID.exec(clue)?.[0] ?? []);
  const id = ids.find((each) => atHand.includes(each)) ?? ids.at(0);
  if (id !== undefined || atHand.length === 1) return id ?? atHand[0];
  throw refusal(fileName, "it names no job. Give it the name JOB_ID_conf.xml.");
}

function isImported(store: JobStore, id: string): boolean {
  try {
    return store.summary(id).importedFrom !== undefined;
  } catch (error) {
    if (isErrorKind(error, "notFound")) return false;
    throw error;
  }
}

function earlierImport(store: JobStore, id: string, fileName: string): ImportedJob {
  if (isImported(store, id)) return store.events(id, 0) as unknown as ImportedJob;
  throw refusal(
    fileName,
    `it is only the configuration of ${id}. Import the job's .jhist file with it.`,
  );
}

function save(store: JobStore, job: ImportedJob, given?: readonly ConfProperty[]): JobSummary {
  const [submitted, ...events] = job;
  const earlier = isImported(store, submitted.jobId)
    ? store.document(submitted.jobId, "details")
    : undefined;
  const configuration = given ?? earlier?.configuration ?? [];
  // A comma inside a path is escaped with a backslash.
  const paths = valueOf(configuration, "mapreduce.input.fileinputformat.inputdir")?.split(
    /(?<!\\),/,
  );
  const inputs = paths?.map((path) => path.replace(/\\(.)/g, "$1")) ?? [];
  const output = valueOf(configuration, "mapreduce.output.fileoutputformat.outputdir");
  return store.import([{ ...submitted, inputs, output }, ...events], {
    configuration,
    sources: [],
  });
}
