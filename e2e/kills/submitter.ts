import assert from "node:assert/strict";
import { Howdah } from "../../apps/client/howdah.ts";
import { statusIfExists } from "../../server/fs/walk.ts";
import { TASK_GROUP } from "../../shared/counters.ts";
import { baseName } from "../../shared/paths.ts";
import type { TestServer } from "../support/howdah.ts";
import { readText, submit, WORD_COUNT } from "../support/jobs.ts";
import type { Actor } from "./actor.ts";

const LINES = 3000;
const EXPECTED = {
  "part-r-00000": `a\t${2 * LINES}\n`,
  "part-r-00001": `b\t${LINES}\n`,
  _SUCCESS: "",
};
const CONF = [
  { name: "mapreduce.job.reduces", value: "2" },
  { name: "mapreduce.input.fileinputformat.split.maxsize", value: String(3 * LINES) },
];

/** Runs word counts one after another: each into a new folder, or all in place of one. */
export class Submitter implements Actor {
  acknowledged = 0;
  readonly endings = { succeeded: 0, succeededAfterRestart: 0, failedWithReason: 0 };
  onNearCommit?: () => void;
  readonly #server: TestServer;
  readonly #howdah: Howdah;
  readonly #folder: string;
  readonly #replaces: boolean;
  #count = 0;
  #unchecked: { id: string; output: string; hasSucceeded?: boolean }[] = [];

  constructor(server: TestServer, folder: string, replaces: boolean) {
    this.#server = server;
    this.#howdah = new Howdah(server);
    this.#folder = folder;
    this.#replaces = replaces;
  }

  async prepare(): Promise<void> {
    await this.#howdah.fs.create(`${this.#folder}.txt`, Buffer.from("a b a\n".repeat(LINES)));
    await this.#howdah.fs.mkdirs(this.#folder);
  }

  async act(): Promise<void> {
    const output = `${this.#folder}/out${this.#replaces ? 0 : this.#count++}`;
    const inputs = [`${this.#folder}.txt`];
    const request = { program: WORD_COUNT, inputs, output, conf: CONF, replace: this.#replaces };
    const handle = await submit(this.#server, request).catch((error: Error) => {
      if (!/process ended/.test(error.message)) throw error;
    });
    if (!handle) return;
    const job = { id: handle.id, output, hasSucceeded: false };
    this.#unchecked.push(job);
    this.acknowledged += 1;
    const { state } = await handle.wait(({ reducesCompleted, finishTime }) => {
      if (reducesCompleted > 0 && !finishTime) this.onNearCommit?.();
    });
    job.hasSucceeded = state === "SUCCEEDED";
  }

  /** Call it when no job is left running. */
  async verify(): Promise<void> {
    const { fs } = this.#howdah;
    for (const { id, output, hasSucceeded } of this.#unchecked.splice(0)) {
      const { state, counters, diagnostic, seq } = await this.#howdah.job(id).report();
      if (hasSucceeded || state === "SUCCEEDED") {
        assert.equal(state, "SUCCEEDED");
        assert.equal(counters[TASK_GROUP].MAP_OUTPUT_RECORDS, 3 * LINES);
        assert(this.#replaces || (await statusIfExists(fs, output)), `${output} is gone`);
        // A job that was queued again numbers its events from the time of the restart.
        this.endings[seq > 1e12 ? "succeededAfterRestart" : "succeeded"] += 1;
      } else {
        assert.match(
          `${state} ${diagnostic?.message}`,
          /^FAILED .*(stopped unexpectedly|process ended)/,
        );
        this.endings.failedWithReason += 1;
      }
    }
    for (const { path } of await fs.list(this.#folder)) {
      assert.match(baseName(path), /^out\d+$/);
      const found: Record<string, string> = {};
      for (const file of await fs.list(path))
        found[baseName(file.path)] = await readText(fs, file.path);
      assert.deepEqual(found, EXPECTED);
      if (!this.#replaces) await fs.delete(path, { recursive: true });
    }
  }
}
