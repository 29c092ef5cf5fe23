import { HowdahError } from "../../../shared/errors.ts";
import { javaDouble } from "../../formats/java-double.ts";
import type { Groups } from "../shuffle/groups.ts";
import { fromByteString } from "./byte-strings.ts";

/** Gives the values that stand for these: partial ones for a combiner, else the one result. */
type Aggregator = (values: Iterable<string>, isFinal: boolean) => string[];

function folding<Total>(
  parse: (text: string) => Total,
  fold: (total: Total, value: Total) => Total,
  print: (total: Total) => string = String,
): Aggregator {
  return (values) => {
    let total: Total | undefined;
    for (const value of values)
      total = total === undefined ? parse(value) : fold(total, parse(value));
    return [print(total!)];
  };
}

const greater = <Value>(first: Value, second: Value): Value => (first > second ? first : second);
const lesser = <Value>(first: Value, second: Value): Value => (first < second ? first : second);

const AGGREGATORS: ReadonlyMap<string, Aggregator> = new Map([
  ["LongValueSum", folding(parseLong, (total, value) => total + value)],
  ["LongValueMax", folding(parseLong, greater)],
  ["LongValueMin", folding(parseLong, lesser)],
  ["DoubleValueSum", folding(parseDouble, (total, value) => total + value, javaDouble)],
  ["StringValueMax", folding(String, greater)],
  ["StringValueMin", folding(String, lesser)],
  [
    "UniqValueCount",
    (values, isFinal) => (isFinal ? [String(new Set(values).size)] : [...new Set(values)]),
  ],
]);

/** `-reducer aggregate`: each key is `AGGREGATOR:NAME`. */
export function aggregate(
  groups: Groups,
  keyOf: (groups: Groups) => string,
  write: (key: string, value: string) => void,
  isFinal: boolean,
): void {
  function* values(): Generator<string> {
    while (groups.hasValue()) yield groups.value() as string;
  }
  while (groups.nextGroup()) {
    const key = keyOf(groups);
    const colon = key.indexOf(":");
    const aggregator = colon < 0 ? undefined : AGGREGATORS.get(key.slice(0, colon));
    if (!aggregator) {
      throw new HowdahError(
        "invalidJob",
        `The key "${fromByteString(key)}" names no aggregator. Start it with a colon after one of ${[...AGGREGATORS.keys()].join(", ")}.`,
      );
    }
    for (const value of aggregator(values(), isFinal))
      write(isFinal ? key.slice(colon + 1) : key, value);
  }
}

function parseLong(text: string): bigint {
  return /^[+-]?\d+$/.test(text) ? BigInt(text) : notA("whole number", text);
}

function parseDouble(text: string): number {
  return text.trim() === "" || Number.isNaN(Number(text)) ? notA("number", text) : Number(text);
}

function notA(kind: string, text: string): never {
  throw new HowdahError(
    "invalidJob",
    `The value "${fromByteString(text)}" is not a ${kind}, so it cannot be aggregated.`,
  );
}
