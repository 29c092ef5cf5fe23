import type { StreamingProgram } from "../../../shared/job-request.ts";
import { RELAYED_COUNTERS } from "../../../shared/relayed-counters.ts";
import { mapOutputCodecOf, outputCodecOf, outputKindOf } from "../../engine/conf/io-formats.ts";
import type { JobConf } from "../../engine/conf/job-conf.ts";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { commandOf, isAggregate, type Stage } from "../../engine/streaming/stages.ts";
import { REPORTER_PREFIX } from "../task/protocol.ts";
import { PARTITIONER_SETTINGS } from "../task/shuffle.ts";
import { stageCommand } from "./task-script.ts";

// The classes that `hadoop jar hadoop-streaming.jar` would choose. All are of the older API.

export type Settings = Readonly<Record<string, string | number | boolean | undefined>>;

const MAPRED = "org.apache.hadoop.mapred";
const STREAMING = "org.apache.hadoop.streaming";
const TEXT = "org.apache.hadoop.io.Text";
const BYTES = "org.apache.hadoop.io.BytesWritable";
/** Of a container's memory, what goes to the JVM's heap where Node does the work. */
const JVM_SHARE = 0.25;

const PIPED_STAGES: Readonly<Record<Stage, (command: string) => Settings>> = {
  mapper: (command) => ({
    "mapred.mapper.class": `${STREAMING}.PipeMapper`,
    "mapred.map.runner.class": `${STREAMING}.PipeMapRunner`,
    "stream.map.streamprocessor": command,
  }),
  combiner: (command) => ({
    "mapred.combiner.class": `${STREAMING}.PipeCombiner`,
    "stream.combine.streamprocessor": command,
  }),
  reducer: (command) => ({
    "mapred.reducer.class": `${STREAMING}.PipeReducer`,
    "stream.reduce.streamprocessor": command,
  }),
};

const piped = (stage: Stage): Settings =>
  PIPED_STAGES[stage](encodeURIComponent(stageCommand(stage)));

/** What Hadoop must be told beyond the job's own configuration. An undefined value unsets one. */
export function jobSettings(job: PreparedJob): Settings {
  const { conf, plan } = job;
  return {
    "mapreduce.job.inputformat.class": undefined,
    "mapreduce.job.outputformat.class": undefined,
    "mapreduce.job.partitioner.class": undefined,
    "mapreduce.job.output.key.comparator.class": undefined,
    // Howdah also takes a codec's short name.
    "mapreduce.output.fileoutputformat.compress.codec": outputCodecOf(conf)?.className,
    "mapreduce.map.output.compress.codec": mapOutputCodecOf(conf)?.className,
    ...(plan.program.kind === "streaming"
      ? scriptSettings(job, plan.program)
      : moduleSettings(job)),
  };
}

function moduleSettings({ conf, format }: PreparedJob): Settings {
  const rawBytes = (side: string): Settings => ({
    [`stream.${side}.input.writer.class`]: `${STREAMING}.io.RawBytesInputWriter`,
    [`stream.${side}.output.reader.class`]: `${STREAMING}.io.RawBytesOutputReader`,
    [`mapreduce.${side}.java.opts`]: jvmOptions(conf, side),
    // Each arena takes 64 MiB of address space, which YARN limits.
    [`mapreduce.${side}.env.MALLOC_ARENA_MAX`]: 1,
  });
  const input = format.records === "sequenceFile" ? "HowdahPairs" : `${MAPRED}.TextInputFormat`;
  const compresses = outputKindOf(conf) === "text" && !!outputCodecOf(conf);
  return {
    ...piped("mapper"),
    ...piped("reducer"),
    ...rawBytes("map"),
    ...rawBytes("reduce"),
    ...recordClasses(BYTES, BYTES, BYTES),
    ...PARTITIONER_SETTINGS,
    "mapred.input.format.class": input,
    "mapred.output.format.class": "HowdahFiles",
    "mapreduce.output.fileoutputformat.compress": compresses,
    "mapreduce.task.io.sort.mb": Math.ceil(heapOf(conf, "map") / 4),
    "mapreduce.job.counters.max":
      conf.number("mapreduce.job.counters.max") + RELAYED_COUNTERS.length,
    "stream.non.zero.exit.is.failure": true,
    "stream.stderr.reporter.prefix": REPORTER_PREFIX,
  };
}

function heapOf(conf: JobConf, side: string): number {
  return Math.ceil(Number(conf.get(`mapreduce.${side}.memory.mb`)) * JVM_SHARE);
}

/** YARN counts address space too, of which a JVM takes a gigabyte for classes unless told not to. */
function jvmOptions(conf: JobConf, side: string): string {
  const given = conf.get(`mapreduce.${side}.java.opts`)?.replace(/-Xm[sx]\S+/g, "") ?? "";
  return `${given} -Xmx${heapOf(conf, side)}m -XX:CompressedClassSpaceSize=64m -XX:ReservedCodeCacheSize=48m`.trim();
}

function scriptSettings({ conf, format }: PreparedJob, program: StreamingProgram): Settings {
  const stages = (["mapper", "combiner", "reducer"] as const).filter(
    (stage) => commandOf(program, stage) !== undefined,
  );
  const oldApi = (className: string): string | undefined =>
    className ? `${MAPRED}.lib.${className}` : undefined;
  const mapKey =
    stages.includes("mapper") || format.records !== "text"
      ? TEXT
      : "org.apache.hadoop.io.LongWritable";
  const reduces =
    conf.number("mapreduce.job.reduces") > 0 &&
    (stages.includes("reducer") || isAggregate(program));
  const named = conf.className("mapreduce.job.inputformat.class");
  const input = {
    text: named === "NLineInputFormat" ? "lib.NLine" : "Text",
    keyValue: "KeyValueText",
    sequenceFile: named === "SequenceFileAsTextInputFormat" ? "SequenceFileAsText" : "SequenceFile",
  }[format.records];
  const output = `${MAPRED}.${outputKindOf(conf) === "text" ? "Text" : "SequenceFile"}OutputFormat`;
  const isLazy = conf.text("mapreduce.output.lazyoutputformat.outputformat") !== "";
  return {
    ...Object.assign({}, ...stages.map(piped)),
    ...(isAggregate(program) && {
      "mapred.reducer.class": oldApi("aggregate.ValueAggregatorReducer"),
      "mapred.combiner.class": oldApi("aggregate.ValueAggregatorCombiner"),
    }),
    ...recordClasses(mapKey, reduces ? TEXT : mapKey, TEXT),
    "mapred.input.format.class": "HowdahText",
    "howdah.input.format.class": `${MAPRED}.${input}InputFormat`,
    // Hadoop would tell this from the name of the class.
    "stream.map.input.ignoreKey": conf.get("stream.map.input.ignoreKey") ?? input === "Text",
    "mapred.output.format.class": isLazy ? oldApi("LazyOutputFormat") : output,
    "mapreduce.output.lazyoutputformat.outputformat": isLazy ? output : undefined,
    "mapred.partitioner.class": oldApi(conf.className("mapreduce.job.partitioner.class")),
    "mapreduce.job.output.key.comparator.class": oldApi(
      conf.className("mapreduce.job.output.key.comparator.class"),
    ),
  };
}

function recordClasses(mapKey: string, outputKey: string, value: string): Settings {
  return {
    "mapreduce.map.output.key.class": mapKey,
    "mapreduce.map.output.value.class": value,
    "mapreduce.job.output.key.class": outputKey,
    "mapreduce.job.output.value.class": value,
  };
}
