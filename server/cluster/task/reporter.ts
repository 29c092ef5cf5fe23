import {
  counterValue,
  FILE_SYSTEM_GROUP,
  OUTPUT_FORMAT_GROUP,
  TASK_GROUP,
  type Counters,
} from "../../../shared/counters.ts";
import {
  escapeCounterName,
  RELAY_GROUP,
  RELAYED_COUNTERS,
} from "../../../shared/relayed-counters.ts";
import type { Send } from "../../engine/task/attempt.ts";
import type { Failure, Snapshot } from "../../engine/task/protocol.ts";
import { FAILURE_PREFIX, REPORTER_PREFIX } from "./protocol.ts";

/** Hadoop measures these itself. */
const HADOOP_GROUPS = new Set([TASK_GROUP, FILE_SYSTEM_GROUP, OUTPUT_FORMAT_GROUP]);
/** Hadoop would cut a longer one, and so add different counters together. */
const MAX_NAME_LENGTH = 64;

/** Tells Hadoop, on standard error, what an attempt would tell the embedded engine. */
export class Reporter {
  readonly #write = process.stderr.write.bind(process.stderr);
  readonly #exit = process.exit.bind(process);
  #reported: Counters = {};
  #status: string | undefined;
  #isInLine = false;

  readonly send: Send = (message) => {
    if (message.type === "log") this.#print(message.text);
    if (message.type === "progress") this.#report(message.snapshot);
    if (message.type === "failed") this.fail(message.failure);
    if (message.type === "succeeded") {
      this.#report(message.snapshot);
      this.#write("", () => this.#exit(0));
    }
  };

  fail(failure: Failure): never {
    this.#printLines([FAILURE_PREFIX + JSON.stringify(failure)]);
    return this.#exit(1);
  }

  #report({ counters, status }: Snapshot): void {
    const own = Object.entries(counters).filter(([group]) => !HADOOP_GROUPS.has(group));
    const relayed = Object.entries(counters[TASK_GROUP]).filter(([name]) =>
      RELAYED_COUNTERS.includes(name),
    );
    const now: Counters = Object.fromEntries([...own, [RELAY_GROUP, Object.fromEntries(relayed)]]);
    const lines = Object.entries(now).flatMap(([group, values]) =>
      Object.entries(values).flatMap(([name, value]) => {
        const before = counterValue(this.#reported, group, name);
        // Any line is a sign of life, so some are always sent.
        if (value === before && group !== RELAY_GROUP) return [];
        return `counter:${this.#name(group)},${this.#name(name)},${value - (before ?? 0)}`;
      }),
    );
    if (status !== this.#status) lines.push(`status:${status?.replace(/[\r\n]/g, " ")}`);
    this.#printLines(lines.map((line) => REPORTER_PREFIX + line));
    this.#reported = now;
    this.#status = status;
  }

  #name(name: string): string {
    const escaped = escapeCounterName(name);
    if (escaped.length <= MAX_NAME_LENGTH) return escaped;
    const message = `The counter name "${name}" is longer than the ${MAX_NAME_LENGTH} characters that Hadoop keeps. Shorten it.`;
    return this.fail({ message, isCertain: true });
  }

  #printLines(lines: readonly string[]): void {
    this.#print((this.#isInLine ? "\n" : "") + lines.map((line) => `${line}\n`).join(""));
  }

  #print(text: string): void {
    if (text === "") return;
    this.#write(text);
    this.#isInLine = !text.endsWith("\n");
  }
}
