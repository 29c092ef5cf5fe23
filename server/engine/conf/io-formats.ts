import { HowdahError } from "../../../shared/errors.ts";
import type { InputKind, OutputKind } from "../../../shared/job-api/types.ts";
import type { PropertyName } from "../../../shared/job-properties.ts";
import { codecNamed, type Codec } from "../../formats/codecs/index.ts";
import type { TextOptions } from "../../formats/text/read-lines.ts";
import type { JobConf } from "./job-conf.ts";

interface InputClass {
  readonly records: InputKind;
  readonly splitting: "bytes" | "lines" | "combined";
}

export interface InputFormat extends InputClass {
  /** Hadoop's older API, which streaming uses, cuts smaller splits when asked for more maps. */
  readonly heedsMapsHint: boolean;
}

const INPUT_FORMATS: Readonly<Record<string, InputClass>> = {
  TextInputFormat: { records: "text", splitting: "bytes" },
  KeyValueTextInputFormat: { records: "keyValue", splitting: "bytes" },
  NLineInputFormat: { records: "text", splitting: "lines" },
  CombineTextInputFormat: { records: "text", splitting: "combined" },
  SequenceFileInputFormat: { records: "sequenceFile", splitting: "bytes" },
  SequenceFileAsTextInputFormat: { records: "sequenceFile", splitting: "bytes" },
  CombineSequenceFileInputFormat: { records: "sequenceFile", splitting: "combined" },
};

const OUTPUT_FORMATS: Readonly<Record<string, OutputKind>> = {
  TextOutputFormat: "text",
  SequenceFileOutputFormat: "sequenceFile",
};

/** `declared` is the job's own `input`. A streaming job has none, and takes what the class gives. */
export function inputFormatOf(conf: JobConf, declared?: InputKind): InputFormat {
  const named = chosenClass(conf, "mapreduce.job.inputformat.class", INPUT_FORMATS);
  const records = declared ?? named?.records ?? "text";
  if (named && named.records !== records && !(named.records === "text" && records === "keyValue")) {
    throw new HowdahError(
      "invalidJob",
      `${conf.className("mapreduce.job.inputformat.class")} does not give the "${records}" records that this job's map takes. Set input: "${named.records}" in the job.`,
    );
  }
  const hasLineCount =
    records !== "sequenceFile" && conf.number("mapreduce.input.lineinputformat.linespermap") > 0;
  return {
    records,
    splitting: named?.splitting ?? (hasLineCount ? "lines" : "bytes"),
    heedsMapsHint: declared === undefined,
  };
}

export function outputKindOf(conf: JobConf): OutputKind {
  return (
    chosenClass(conf, "mapreduce.job.outputformat.class", OUTPUT_FORMATS) ??
    chosenClass(conf, "mapreduce.output.lazyoutputformat.outputformat", OUTPUT_FORMATS) ??
    "text"
  );
}

export function outputCodecOf(conf: JobConf): Codec | undefined {
  if (!conf.flag("mapreduce.output.fileoutputformat.compress")) return undefined;
  return codecNamed(conf.text("mapreduce.output.fileoutputformat.compress.codec").trim());
}

export function mapOutputCodecOf(conf: JobConf): Codec | undefined {
  if (!conf.flag("mapreduce.map.output.compress")) return undefined;
  return codecNamed(conf.text("mapreduce.map.output.compress.codec").trim());
}

export function textOptionsOf(conf: JobConf, path: string): TextOptions {
  return {
    path,
    encoding: conf.text("howdah.input.encoding").trim(),
    malformed: conf.text("howdah.input.malformed") as TextOptions["malformed"],
    delimiter: conf.text("textinputformat.record.delimiter") || undefined,
  };
}

/** What stands here for the Java class that a property names, if it names one. */
export function chosenClass<Choice>(
  conf: JobConf,
  name: PropertyName,
  choices: Readonly<Record<string, Choice>>,
): Choice | undefined {
  const className = conf.className(name);
  if (className === "") return undefined;
  if (Object.hasOwn(choices, className)) return choices[className];
  throw new HowdahError(
    "invalidJob",
    `${name} is ${conf.text(name)}, which Howdah does not have. Choose from ${Object.keys(choices).join(", ")}.`,
  );
}
