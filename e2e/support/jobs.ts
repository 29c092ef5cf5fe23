import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { Howdah } from "../../apps/client/howdah.ts";
import type { JobHandle } from "../../apps/client/job-handle.ts";
import type { FileSystem } from "../../server/fs/file-system.ts";
import type { JobRequest } from "../../shared/job-request.ts";
import type { TestServer } from "./howdah.ts";

export const WORD_COUNT = { kind: "example", name: "wordcount" } as const;

/** A job of text keys and long values, with these further fields. */
export function sourceJob(fields: string): JobRequest["program"] {
  const code = `import { existsSync } from "node:fs";
    import { defineJob, sum } from "howdah";
    export default defineJob({ key: "text", value: "long", ${fields} });`;
  return { kind: "source", fileName: "job.ts", code };
}

/** Counts equal lines, but only once the local file `gate` exists. */
export function gatedJob(gate: string): JobRequest["program"] {
  return sourceJob(`reduce: sum, map: (line, ctx) => ctx.write(line, 1),
    async setupMap() {
      while (!existsSync(${JSON.stringify(gate)})) await new Promise((go) => setTimeout(go, 20));
    }`);
}

export async function submit(server: TestServer, request: JobRequest): Promise<JobHandle> {
  const { id } = await server.json("/api/jobs", { body: request });
  return new Howdah(server).job(id);
}

export async function readText(fs: FileSystem, path: string): Promise<string> {
  return text(await fs.open(path));
}

export async function eventually(what: string, holds: () => unknown): Promise<void> {
  for (const deadline = Date.now() + 30_000; !(await holds()); await setTimeout(20)) {
    if (Date.now() > deadline) throw new Error(`Waited in vain until ${what}`);
  }
}
