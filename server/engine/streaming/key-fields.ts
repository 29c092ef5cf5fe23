import { HowdahError } from "../../../shared/errors.ts";
import type { Order } from "../../../shared/job-api/types.ts";
import type { PropertyName } from "../../../shared/job-properties.ts";
import { chosenClass } from "../conf/io-formats.ts";
import type { JobConf } from "../conf/job-conf.ts";
import { fromByteString, hashBytes, toByteString } from "./byte-strings.ts";

/** `-k FIELD.CHAR,FIELD.CHAR`, counted from 1. An end of 0 means the end of the key or field. */
interface KeySpec {
  readonly startField: number;
  readonly startChar: number;
  readonly endField: number;
  readonly endChar: number;
  readonly flags: string;
}

const WHOLE_KEY: KeySpec = { startField: 1, startChar: 1, endField: 0, endChar: 0, flags: "" };
const SPEC = /^-k\s*(\d+)(?:\.(\d+))?([nr]*)(?:,(\d+)(?:\.(\d+))?([nr]*))?$/;

export interface KeyOrder {
  readonly orders: readonly Order[];
  /** One string of bytes for each order, which sort as KeyFieldBasedComparator would. */
  ranksOf(key: string): string[];
}

export function keyOrderOf(conf: JobConf): KeyOrder | undefined {
  const choices = { KeyFieldBasedComparator: true };
  if (!chosenClass(conf, "mapreduce.job.output.key.comparator.class", choices)) return undefined;
  const specs = parseSpecs(conf, "mapreduce.partition.keycomparator.options");
  if (specs.length === 0) return undefined;
  const separator = separatorOf(conf);
  return {
    orders: specs.map(({ flags }) => (flags.includes("r") ? "desc" : "asc")),
    ranksOf: (key) =>
      specs.map((spec) => {
        const field = fieldOf(key, separator, spec);
        if (field === undefined) return "";
        return `+${spec.flags.includes("n") ? numericRank(field) : field}`;
      }),
  };
}

/** The hash that chooses a key's reducer, unless it is Text's own. */
export function partitionHashOf(conf: JobConf): ((key: string) => number) | undefined {
  const choices = { HashPartitioner: false, KeyFieldBasedPartitioner: true };
  if (!chosenClass(conf, "mapreduce.job.partitioner.class", choices)) return undefined;
  const leading = conf.number("num.key.fields.for.partition");
  const specs =
    leading > 0
      ? [{ ...WHOLE_KEY, endField: leading }]
      : parseSpecs(conf, "mapreduce.partition.keypartitioner.options");
  if (specs.length === 0) return (key) => javaStringHash(fromByteString(key));
  const separator = separatorOf(conf);
  return (key) =>
    specs.reduce((hash, spec) => hashBytes(fieldOf(key, separator, spec) ?? "", hash), 0);
}

function separatorOf(conf: JobConf): string {
  return toByteString(conf.text("mapreduce.map.output.key.field.separator") || "\t");
}

function parseSpecs(conf: JobConf, name: PropertyName): KeySpec[] {
  const options = conf.text(name).match(/-k\s*\S*|\S+/g) ?? [];
  const globalFlags = options.filter((option) => /^-[nr]+$/.test(option)).join("");
  const specs = options
    .filter((option) => !/^-[nr]+$/.test(option))
    .map((option): KeySpec => {
      const [
        ,
        startField,
        startChar = "1",
        startFlags,
        endField = "0",
        endChar = "0",
        endFlags = "",
      ] = SPEC.exec(option) ?? [];
      if (!(Number(startField) > 0 && Number(startChar) > 0)) {
        throw new HowdahError(
          "invalidJob",
          `${name} has "${option}". Give -n, -r, or -k FIELD[.CHAR][nr][,FIELD[.CHAR][nr]], such as -k2,2nr.`,
        );
      }
      return {
        startField: Number(startField),
        startChar: Number(startChar),
        endField: Number(endField),
        endChar: Number(endChar),
        flags: startFlags + endFlags || globalFlags,
      };
    });
  return specs.length === 0 && options.length > 0 ? [{ ...WHOLE_KEY, flags: globalFlags }] : specs;
}

/** Nothing if the key ends before the field starts. */
function fieldOf(key: string, separator: string, spec: KeySpec): string | undefined {
  const startOf = (field: number): number => {
    let start = 0;
    for (let passed = 1; passed < field; passed++) {
      const at = key.indexOf(separator, start);
      if (at < 0) return Infinity;
      start = at + separator.length;
    }
    return start;
  };
  const start = startOf(spec.startField) + spec.startChar - 1;
  if (start >= key.length) return undefined;
  if (spec.endField === 0) return key.slice(start);
  const end =
    spec.endChar === 0
      ? startOf(spec.endField + 1) - separator.length
      : startOf(spec.endField) + spec.endChar;
  return key.slice(start, end);
}

/** Reads a sign, digits and a fraction, of any length; the rest, an exponent too, is ignored. */
function numericRank(field: string): string {
  const [, sign, whole, fraction = ""] = /^(-?)0*(\d*)(?:\.(\d*))?/.exec(field)!;
  const digits = whole + fraction.replace(/0+$/, "");
  if (digits === "") return "1";
  const magnitude = String(whole.length).padStart(9, "0") + digits;
  // In a negative number larger digits come first, and so does a longer fraction.
  return sign
    ? `0${magnitude.replace(/\d/g, (digit) => String(9 - Number(digit)))}~`
    : `2${magnitude}`;
}

function javaStringHash(text: string): number {
  let hash = 0;
  for (let at = 0; at < text.length; at++) hash = (Math.imul(hash, 31) + text.charCodeAt(at)) | 0;
  return hash;
}
