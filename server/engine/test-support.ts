import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
  existsSync,
} from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import type { Counters } from "../../shared/counters.ts";
import type { AttemptLogs, JobDetails } from "../../shared/job-details.ts";
import type { JobEvent } from "../../shared/job-events.ts";
import type { Program } from "../../shared/job-request.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import type { JobReport } from "../../shared/report/job-report.ts";
import { totalCounters } from "../../shared/report/totals.ts";
import { localJobStorage } from "../fs/local/job-storage.ts";
import { fromNativePath } from "../fs/local/native-path.ts";
import { EmbeddedRunner } from "./embedded-runner.ts";

type Files = Readonly<Record<string, string | Uint8Array>>;

export interface Trial {
  /** One file's content, or several by name. */
  readonly input?: string | Files;
  readonly conf?: Readonly<Record<string, string | number | boolean>>;
  readonly files?: Files;
  readonly signal?: AbortSignal;
  readonly onEvent?: (event: JobEvent) => void;
}

export interface TrialResult {
  readonly report: JobReport;
  readonly counters: Counters;
  readonly details: JobDetails;
  readonly logs: readonly AttemptLogs[];
  /** Undefined if the job left no output folder. */
  readonly parts: Readonly<Record<string, Buffer>> | undefined;
  /** All the parts, in the order of their names. */
  readonly text: string;
}

/** A job file from what stands between defineJob's braces, and some lines above it. */
export function job(fields: string, preamble: string = ""): Program {
  const code = `import { defineJob, max, min, sum } from "howdah";${preamble}\nexport default defineJob({\n${fields}\n});`;
  return { kind: "source", fileName: "job.ts", code };
}

/** A real engine on the local disk, for tests. */
export class TestEngine {
  readonly folder: string = mkdtempSync(path.join(tmpdir(), "howdah-test-"));
  readonly scratchRoot: string = path.join(this.folder, "scratch");
  readonly #runner: EmbeddedRunner;
  #jobs = 0;

  constructor(cores: number = 2) {
    this.#runner = new EmbeddedRunner({
      storageFor: localJobStorage,
      scratchRoot: this.scratchRoot,
      cores,
      spares: 1,
    });
  }

  async run(
    program: Program,
    { input = "a\n", conf = {}, files = {}, signal, onEvent }: Trial = {},
  ): Promise<TrialResult> {
    const number = ++this.#jobs;
    const [inputFolder, output] = ["in", "out"].map((name) =>
      path.join(this.folder, `${name}${number}`),
    );
    mkdirSync(inputFolder);
    for (const [name, content] of Object.entries(
      typeof input === "string" ? { "in.txt": input } : input,
    )) {
      mkdirSync(path.dirname(path.join(inputFolder, name)), { recursive: true });
      writeFileSync(path.join(inputFolder, name), content);
    }
    const accepted = await this.#runner.accept(
      {
        program,
        inputs: [fromNativePath(inputFolder)],
        output: fromNativePath(output),
        conf: Object.entries(conf).map(([name, value]) => ({ name, value: String(value) })),
        files: Object.entries(files).map(([name, content]) => ({
          name,
          base64: Buffer.from(content).toString("base64"),
        })),
      },
      "tester",
    );
    const events: JobEvent[] = [];
    const logs = new Map<string, AttemptLogs>();
    const event = (each: JobEvent): void => {
      events.push(each);
      onEvent?.(each);
    };
    const observer = {
      event,
      logs: (id: string, text: AttemptLogs): unknown => logs.set(id, text),
    };
    await accepted.run(`job_1_${number}`, observer, signal ?? new AbortController().signal);

    const report = foldEvents(undefined, events);
    const names = existsSync(output) ? readdirSync(output).sort() : undefined;
    const parts = names
      ?.filter((name) => name !== "_SUCCESS")
      .map((name) => [name, readFileSync(path.join(output, name))] as const);
    return {
      report,
      counters: totalCounters(report),
      details: accepted.details,
      logs: [...logs.values()],
      parts: parts && Object.fromEntries(parts),
      text: Buffer.concat(parts?.map(([, bytes]) => bytes) ?? []).toString(),
    };
  }

  async close(): Promise<void> {
    await this.#runner.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
