import { writeFileSync } from "node:fs";
import path from "node:path";
import type { Locator, Page } from "@playwright/test";
import type { TestServer } from "./howdah.ts";
import { expect } from "./pages.ts";

export interface TestJob {
  /** The body of `map(line, ctx)`. It may call `waitForGate()`. */
  readonly map?: string;
  /** More fields for `defineJob`. */
  readonly fields?: string;
  readonly name?: string;
  /** The text of each input file. Each gets a map of its own. */
  readonly files?: readonly string[];
  readonly conf?: Readonly<Record<string, string>>;
  readonly user?: string;
}

export const COUNT_WORDS = `for (const word of line.split(" ")) ctx.write(word, 1);`;

let jobCount = 0;

/** Stores a job's input and starts it, on /in-N with output /out-N. */
export async function startJob(server: TestServer, job: TestJob = {}) {
  const { map = COUNT_WORDS, fields = "combine: sum, reduce: sum,", name = "word count" } = job;
  const { files = ["to be or not to be\n", "to see 大象\n"], conf = {}, user } = job;
  const input = `/in-${++jobCount}`;
  const output = `/tmp/out-${jobCount}a`;
  for (const [index, body] of files.entries()) {
    const url = `/webhdfs/v1${input}/${index}.txt?op=CREATE&data=true`;
    await server.fetch(url, { method: "PUT", body });
  }
  await server.fetch("/webhdfs/v1/tmp?op=MKDIRS&permission=777", { method: "PUT" });
  const code = `import { existsSync } from "node:fs";
import { defineJob, sum } from "howdah";

function waitForGate() {
  const nap = new Int32Array(new SharedArrayBuffer(4));
  while (!existsSync(${JSON.stringify(gateOf(server))})) Atomics.wait(nap, 0, 0, 20);
}

export default defineJob({
  name: ${JSON.stringify(name)},
  key: "text",
  value: "long",
  map(line, ctx) {
    ${map}
  },
  ${fields}
});
`;
  const request = {
    program: { kind: "source", fileName: "job.ts", code },
    inputs: [input],
    output,
    conf: Object.entries(conf).map(([name, value]) => ({ name, value })),
  };
  const url = user ? `/api/jobs?user.name=${user}` : "/api/jobs";
  const response = await server.fetch(url, { method: "POST", body: JSON.stringify(request) });
  const answer = await response.json();
  expect(answer).toHaveProperty("id");
  return { id: answer.id as string, page: `/jobhistory/job/${answer.id}`, input, output };
}

/** Counts the words of its first file, and waits in its second until `openGate`. */
export const GATED: TestJob = {
  name: "gated count",
  map: `if (line.includes("大象")) waitForGate();\n    ${COUNT_WORDS}`,
};

export function openGate(server: TestServer): void {
  writeFileSync(gateOf(server), "");
}

function gateOf(server: TestServer): string {
  return path.join(server.data, "gate");
}

export async function expectState(page: Page, state: string): Promise<void> {
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText(state);
}

/** The cell with a counter's total. */
export function counterTotal(scope: Page | Locator, name: string): Locator {
  const row = scope.getByRole("table", { name: "Counters" }).getByRole("row", { name });
  return row.first().getByRole("cell").last();
}
