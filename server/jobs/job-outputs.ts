import { StringDecoder } from "node:string_decoder";
import { setImmediate as nextTurn } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { ByteSource } from "../../shared/bytes.ts";
import { HowdahError } from "../../shared/errors.ts";
import type { LargestValues, OutputPreview } from "../../shared/job-output.ts";
import { baseName, parsePathUri } from "../../shared/paths.ts";
import type { JobSummary } from "../../shared/report/job-report.ts";
import { freshPath } from "../engine/plan/fresh-path.ts";
import { byteSourceOf } from "../fs/byte-source.ts";
import type { FileSystem } from "../fs/file-system.ts";
import { sortByPath } from "../fs/glob.ts";
import { statusIfExists } from "../fs/walk.ts";
import type { FileVersion, JobStore } from "./job-store.ts";
import { LargestValueFinder } from "./largest-values.ts";

const PREVIEW_LINES = 100;
const PREVIEW_LINE_LENGTH = 1000;
/** How much text is searched for the largest values. */
const SEARCH_LIMIT = 256 * 2 ** 20;
/** How much is read before other requests get a turn. */
const BATCH_BYTES = 128 * 1024;
const KEPT_ENDS = 2 * PREVIEW_LINE_LENGTH;

export type FileSystemOfJob = (job: JobSummary) => FileSystem;

/** A cluster job's paths are URIs. */
const plain = (path: string): string => parsePathUri(path).path;

interface LineBatch {
  readonly lines: readonly string[];
  readonly bytes: number;
}

interface IntactOutput {
  readonly fs: FileSystem;
  readonly files: readonly FileVersion[];
  readonly missing: number;
}

/** A job's output as `dfs -text` prints it. Each file can be read any number of times. */
export interface OutputText {
  readonly files: readonly { readonly name: string; read(): AsyncIterable<Uint8Array> }[];
  readonly missing: number;
}

/** Reads what jobs wrote, and nothing that has been put in its place since. */
export class JobOutputs {
  readonly #store: JobStore;
  readonly #fileSystem: FileSystemOfJob;
  readonly #largest = new LRUCache<string, Promise<LargestValues>>({ max: 200 });

  constructor(store: JobStore, fileSystem: FileSystemOfJob) {
    this.#store = store;
    this.#fileSystem = fileSystem;
  }

  /** The data files that are in a job's output folder now. */
  async listFiles(job: JobSummary): Promise<FileVersion[]> {
    const entries = job.output ? await this.#fileSystem(job).list(plain(job.output)) : [];
    return sortByPath(entries)
      .filter(({ type, path }) => type === "FILE" && !/^[_.]/.test(baseName(path)))
      .map(({ path, fileId, length, modificationTime }) => ({
        path,
        fileId,
        length,
        modificationTime,
      }));
  }

  /** A path like the job's output that is not there, and that no running job is about to take. */
  async freshPath(id: string): Promise<string> {
    const job = this.#store.summary(id);
    const { output = "/output", cluster = "" } = job;
    const isClaimed = (path: string): boolean =>
      this.#store.list({ output: cluster + path, state: ["NEW", "RUNNING"] }).total > 0;
    return cluster + (await freshPath(this.#fileSystem(job), plain(output), isClaimed));
  }

  async preview(id: string): Promise<OutputPreview> {
    const output = await this.#intactOutput(id);
    const lines: string[] = [];
    for await (const batch of linesOf(output)) {
      lines.push(...batch.lines.slice(0, PREVIEW_LINES + 1).map(shorten));
      if (lines.length > PREVIEW_LINES) break;
    }
    return {
      files: output.files.map(({ path, length }) => ({ name: baseName(path), length })),
      missing: output.missing,
      lines: lines.slice(0, PREVIEW_LINES),
      hasMore: lines.length > PREVIEW_LINES,
    };
  }

  async largestValues(id: string): Promise<LargestValues> {
    const output = await this.#intactOutput(id);
    const key = JSON.stringify([id, output.files.map(({ fileId }) => fileId)]);
    const search = this.#largest.get(key) ?? findLargest(output);
    this.#largest.set(key, search);
    search.catch(() => this.#largest.delete(key));
    return search;
  }

  async text(id: string): Promise<OutputText> {
    const { fs, files, missing } = await this.#intactOutput(id);
    return {
      files: files.map((file) => ({ name: baseName(file.path), read: () => textOf(fs, file) })),
      missing,
    };
  }

  async #intactOutput(id: string): Promise<IntactOutput> {
    const job = this.#store.summary(id);
    const fs = this.#fileSystem(job);
    const written = this.#store.document(id, "outputFiles") ?? [];
    const isThere = written.length > 0 && (await statusIfExists(fs, plain(job.output!)));
    const present = new Map((isThere ? await this.listFiles(job) : []).map((f) => [f.path, f]));
    const files = written.filter((file) => isSameVersion(file, present.get(file.path)));
    return { fs, files, missing: written.length - files.length };
  }
}

async function findLargest(output: IntactOutput): Promise<LargestValues> {
  const finder = new LargestValueFinder();
  let size = 0;
  for await (const batch of linesOf(output)) {
    if (size >= SEARCH_LIMIT) return finder.result(false);
    size += batch.bytes;
    for (const line of batch.lines) finder.add(line);
    await nextTurn();
  }
  return finder.result(true);
}

/** In batches. A line that spans batches keeps only its two ends, which is all that is shown. */
async function* linesOf({ fs, files }: IntactOutput): AsyncGenerator<LineBatch> {
  for (const file of files) {
    const decoder = new StringDecoder();
    let rest = "";
    for await (const chunk of textOf(fs, file)) {
      for (let start = 0; start < chunk.length; start += BATCH_BYTES) {
        const bytes = chunk.subarray(start, start + BATCH_BYTES);
        const lines = (rest + decoder.write(bytes)).split("\n");
        rest = lines.pop()!;
        if (rest.length > BATCH_BYTES) rest = rest.slice(0, KEPT_ENDS) + rest.slice(-KEPT_ENDS);
        yield { lines, bytes: bytes.length };
      }
    }
    if (rest) yield { lines: [rest], bytes: 0 };
  }
}

async function* textOf(fs: FileSystem, file: FileVersion): AsyncGenerator<Uint8Array> {
  const { readAsText } = await import("../formats/read-as-text.ts");
  yield* readAsText(sourceOf(fs, file), file.path);
}

function sourceOf(fs: FileSystem, file: FileVersion): ByteSource {
  const source = byteSourceOf(fs, file);
  return {
    length: file.length,
    async read(offset, length) {
      const bytes = await source.read(offset, length);
      if (isSameVersion(file, await statusIfExists(fs, file.path))) return bytes;
      throw new HowdahError("io", `${file.path} changed while it was being read.`);
    },
  };
}

function isSameVersion(file: FileVersion, other: FileVersion | undefined): boolean {
  return (
    file.fileId === other?.fileId &&
    file.length === other.length &&
    file.modificationTime === other.modificationTime
  );
}

function shorten(line: string): string {
  return line.length > PREVIEW_LINE_LENGTH ? `${line.slice(0, PREVIEW_LINE_LENGTH)}…` : line;
}
