import { closest, distance } from "fastest-levenshtein";
import { HowdahError } from "../../../shared/errors.ts";
import { JOB_CODE, type ConfProperty } from "../../../shared/job-details.ts";
import type { JobProperty } from "../../../shared/job-properties.ts";
import type { Setting } from "../../../shared/job-request.ts";
import { expandVariables } from "./expand-variables.ts";
import { ALIASES, currentName, PROPERTIES } from "./job-conf.ts";

/** The source of what Howdah tells the job, such as its user and paths. */
export const GIVEN = "submission";

const HADOOP_NAME = /^(mapreduce|mapred|yarn|dfs|fs|io|ipc|hadoop|stream)\./;
const KNOWN_NAMES = [...PROPERTIES.keys(), ...ALIASES.keys()];

export interface ConfContext {
  readonly isStreaming: boolean;
  readonly environment: NodeJS.ProcessEnv;
}

/** Lays settings over the defaults, later over earlier, then expands and checks the values. */
export function effectiveConf(settings: readonly Setting[], context: ConfContext): ConfProperty[] {
  const chosen = new Map<string, ConfProperty & { final?: boolean }>();
  for (const [name, property] of PROPERTIES) {
    if (property.default !== undefined && hasEffect(property, context)) {
      chosen.set(name, { name, value: property.default, source: "default" });
    }
  }
  for (const { name: written, value, source = "-D", final } of settings) {
    const name = currentName(written.trim());
    const earlier = chosen.get(name);
    // As in Hadoop, final binds later files, but not -D or code.
    if (earlier?.final && ![JOB_CODE, GIVEN, "-D"].includes(source)) continue;
    const overrides = earlier?.source === "-D" && source !== "-D" && earlier.value !== value;
    const note = overrides
      ? `-D gave ${JSON.stringify(earlier.value)}, but the ${source} wins.`
      : undefined;
    chosen.set(name, { name, value, source, note, final });
  }
  const lookUp = (name: string): string | undefined => chosen.get(currentName(name))?.value;
  return [...chosen.values()]
    .map(({ name, value, source, note }) => ({
      name,
      value: checked(name, expandVariables(name, value, lookUp, context.environment)),
      source,
      note: note ?? (source === GIVEN ? undefined : noteOnName(name, context)),
    }))
    .sort((first, second) => (first.name < second.name ? -1 : 1));
}

function hasEffect(property: JobProperty, { isStreaming }: ConfContext): boolean {
  return isStreaming || !property.isForStreaming;
}

function noteOnName(name: string, context: ConfContext): string | undefined {
  const property = PROPERTIES.get(name);
  if (property) {
    return hasEffect(property, context)
      ? undefined
      : "Has no effect here: it is for streaming jobs.";
  }
  const isHadoopName = HADOOP_NAME.test(name) || name.startsWith("howdah.");
  const slips = isHadoopName ? 3 : 2;
  const near = KNOWN_NAMES.filter(
    (known) => Math.abs(known.length - name.length) <= slips && distance(name, known) <= slips,
  );
  const meant = near.length > 0 ? currentName(closest(name, near)) : "";
  if (PROPERTIES.has(meant)) return `Has no effect here. Did you mean ${meant}?`;
  return isHadoopName ? "Has no effect here." : undefined;
}

/** Gives the value in its one spelling. Hadoop would quietly take the default for some bad ones. */
function checked(name: string, value: string): string {
  const allowed = PROPERTIES.get(name)?.allowed;
  if (!allowed) return value;
  const refuse = (expected: string): never => {
    throw new HowdahError("invalidJob", `${name} is ${JSON.stringify(value)}. Give ${expected}.`);
  };
  const trimmed = value.trim();
  if (allowed !== "boolean" && "min" in allowed) {
    const { min, max = Infinity } = allowed;
    const number = /^[+-]?(\d+|0x[\da-f]+)$/i.test(trimmed) ? Number(trimmed) : NaN;
    // Hadoop's own files say -1 for "as you see fit".
    if (number === -1 && name.endsWith(".memory.mb")) return PROPERTIES.get(name)!.default!;
    if (number >= min && number <= max) return BigInt(number).toString();
    return refuse(
      `a whole number ${max === Infinity ? `of ${min} or more` : `from ${min} to ${max}`}`,
    );
  }
  const choices = allowed === "boolean" ? ["true", "false"] : allowed;
  const choice = choices.find((each) => each.toLowerCase() === trimmed.toLowerCase());
  return choice ?? refuse(choices.join(" or "));
}
