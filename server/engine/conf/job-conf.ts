import {
  JOB_PROPERTIES,
  type JobProperty,
  type PropertyName,
} from "../../../shared/job-properties.ts";

export const PROPERTIES: ReadonlyMap<string, JobProperty> = new Map(Object.entries(JOB_PROPERTIES));

/** Old names of what Howdah itself tells a job or a task. */
const GIVEN_ALIASES = {
  "user.name": "mapreduce.job.user.name",
  "mapred.job.id": "mapreduce.job.id",
  "mapred.input.dir": "mapreduce.input.fileinputformat.inputdir",
  "mapred.output.dir": "mapreduce.output.fileoutputformat.outputdir",
  "mapred.tip.id": "mapreduce.task.id",
  "mapred.task.id": "mapreduce.task.attempt.id",
  "mapred.task.is.map": "mapreduce.task.ismap",
  "mapred.task.partition": "mapreduce.task.partition",
  "map.input.file": "mapreduce.map.input.file",
  "map.input.start": "mapreduce.map.input.start",
  "map.input.length": "mapreduce.map.input.length",
};

/** Today's name for each old one. */
export const ALIASES: ReadonlyMap<string, string> = new Map([
  ...Object.entries(GIVEN_ALIASES),
  ...[...PROPERTIES].flatMap(([name, { aliases = [] }]) =>
    aliases.map((alias): [string, string] => [alias, name]),
  ),
]);

export function currentName(name: string): string {
  return ALIASES.get(name) ?? name;
}

export type ConfEntries = readonly (readonly [name: string, value: string])[];

/** A job's effective configuration. Its values are already expanded and checked. */
export class JobConf {
  readonly #values: Map<string, string>;

  constructor(entries: ConfEntries) {
    this.#values = new Map(entries);
  }

  get entries(): ConfEntries {
    return [...this.#values];
  }

  get(name: string): string | undefined {
    return this.#values.get(currentName(name));
  }

  set(name: string, value: string | number | boolean): void {
    this.#values.set(name, String(value));
  }

  text(name: PropertyName): string {
    return this.#values.get(name) ?? "";
  }

  /** 0 if it is not set. */
  number(name: PropertyName): number {
    return Number(this.text(name));
  }

  flag(name: PropertyName): boolean {
    return this.text(name) === "true";
  }

  /** A Java class's name without its package; empty if it is not set. */
  className(name: PropertyName): string {
    return this.text(name).trim().split(".").at(-1)!;
  }
}
