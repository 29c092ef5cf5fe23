export interface JobProperty {
  readonly meaning: string;
  /** A whole number's least and greatest value, "boolean", or a list of choices. Else any text. */
  readonly allowed?:
    | { readonly min: number; readonly max?: number }
    | "boolean"
    | readonly string[];
  readonly default?: string;
  /** Older names that Hadoop still accepts. */
  readonly aliases?: readonly string[];
  /** It has an effect only on streaming jobs. */
  readonly isForStreaming?: true;
}

const DEFAULT_CODEC = "org.apache.hadoop.io.compress.DefaultCodec";
const POSITIVE = { min: 1 };

/** The configuration properties that have an effect on Howdah's engine. */
export const JOB_PROPERTIES = {
  "mapreduce.job.name": { meaning: "The job's name.", aliases: ["mapred.job.name"] },
  "mapreduce.job.queuename": {
    meaning: "The queue that the history shows. Howdah shares cores fairly between all jobs.",
    default: "default",
    aliases: ["mapred.job.queue.name"],
  },
  "mapreduce.job.reduces": {
    meaning: "The number of reducers; 0 makes a map-only job.",
    allowed: { min: 0, max: 10_000 },
    default: "1",
    aliases: ["mapred.reduce.tasks"],
  },

  "mapreduce.job.inputformat.class": {
    meaning: "How input is cut and read, such as NLineInputFormat or CombineTextInputFormat.",
    aliases: ["mapreduce.inputformat.class", "mapred.input.format.class"],
  },
  "mapreduce.input.fileinputformat.split.maxsize": {
    meaning: "The most bytes in a split.",
    allowed: POSITIVE,
    default: String(32 * 2 ** 20),
    aliases: ["mapred.max.split.size"],
  },
  "mapreduce.input.fileinputformat.split.minsize": {
    meaning: "The fewest bytes in a split. It wins over the maximum.",
    allowed: { min: 0 },
    default: "0",
    aliases: ["mapred.min.split.size"],
  },
  "mapreduce.input.fileinputformat.input.dir.recursive": {
    meaning: "Whether to read the folders inside an input folder.",
    allowed: "boolean",
    default: "false",
    aliases: ["mapred.input.dir.recursive"],
  },
  "mapreduce.input.fileinputformat.input.dir.nonrecursive.ignore.subdirs": {
    meaning: "Whether to skip the folders inside an input folder, instead of refusing them.",
    allowed: "boolean",
    default: "false",
  },
  "mapreduce.input.lineinputformat.linespermap": {
    meaning: "The lines in each split. Setting it chooses NLineInputFormat.",
    allowed: POSITIVE,
    aliases: ["mapred.line.input.format.linespermap"],
  },
  "mapreduce.input.keyvaluelinerecordreader.key.value.separator": {
    meaning: "The character between key and value in keyValue input.",
    default: "\t",
    aliases: ["key.value.separator.in.input.line"],
  },
  "textinputformat.record.delimiter": { meaning: "What ends a record, in place of a line end." },
  "howdah.input.encoding": {
    meaning: "The encoding of text with no byte order mark, such as gb18030 for GBK.",
    default: "utf-8",
  },
  "howdah.input.malformed": {
    meaning: "Whether bytes that do not decode fail the job, or become U+FFFD as in Hadoop.",
    allowed: ["fail", "replace"],
    default: "fail",
  },

  "mapreduce.task.io.sort.mb": {
    meaning: "The MiB of records that a map holds before it spills them to disk.",
    allowed: { min: 1, max: 1024 },
    default: "100",
    aliases: ["io.sort.mb"],
  },
  "mapreduce.task.io.sort.factor": {
    meaning: "The most sorted runs that are merged at once.",
    allowed: { min: 2, max: 2000 },
    default: "256",
    aliases: ["io.sort.factor"],
  },
  "mapreduce.map.output.compress": {
    meaning: "Whether to compress what maps hand to reducers.",
    allowed: "boolean",
    default: "false",
    aliases: ["mapred.compress.map.output"],
  },
  "mapreduce.map.output.compress.codec": {
    meaning: "The codec for map output.",
    default: DEFAULT_CODEC,
    aliases: ["mapred.map.output.compression.codec"],
  },

  "mapreduce.job.outputformat.class": {
    meaning: "TextOutputFormat or SequenceFileOutputFormat.",
    aliases: ["mapreduce.outputformat.class", "mapred.output.format.class"],
  },
  "mapreduce.output.lazyoutputformat.outputformat": {
    meaning: "An output format whose part files are made only if they get a record.",
    aliases: ["mapred.lazy.output.format"],
  },
  "mapreduce.output.basename": { meaning: "The start of part files' names.", default: "part" },
  "mapreduce.output.textoutputformat.separator": {
    meaning: "What stands between key and value in text output.",
    default: "\t",
    aliases: ["mapred.textoutputformat.separator"],
  },
  "mapreduce.output.fileoutputformat.compress": {
    meaning: "Whether to compress the job's output.",
    allowed: "boolean",
    default: "false",
    aliases: ["mapred.output.compress"],
  },
  "mapreduce.output.fileoutputformat.compress.codec": {
    meaning: "The codec for the job's output.",
    default: DEFAULT_CODEC,
    aliases: ["mapred.output.compression.codec"],
  },
  "mapreduce.output.fileoutputformat.compress.type": {
    meaning: "What a compressed SequenceFile compresses.",
    allowed: ["NONE", "RECORD", "BLOCK"],
    default: "RECORD",
    aliases: ["mapred.output.compression.type"],
  },
  "dfs.replication": { meaning: "The replicas of each output block.", allowed: POSITIVE },
  "dfs.blocksize": {
    meaning: "The output's block size, such as 64m.",
    aliases: ["dfs.block.size"],
  },

  "mapreduce.task.timeout": {
    meaning: "The milliseconds that a task may go without progress; 0 for no limit.",
    allowed: { min: 0 },
    default: "600000",
    aliases: ["mapred.task.timeout"],
  },
  "mapreduce.map.memory.mb": {
    meaning: "The MiB that a map task may use, on and off the heap, with its script.",
    allowed: { min: 64 },
    default: "1024",
    aliases: ["mapred.job.map.memory.mb"],
  },
  "mapreduce.reduce.memory.mb": {
    meaning: "The MiB that a reduce task may use, on and off the heap, with its script.",
    allowed: { min: 64 },
    default: "1024",
    aliases: ["mapred.job.reduce.memory.mb"],
  },
  "mapreduce.map.maxattempts": {
    meaning: "The most attempts at one map task.",
    allowed: { min: 1, max: 100 },
    default: "4",
    aliases: ["mapred.map.max.attempts"],
  },
  "mapreduce.reduce.maxattempts": {
    meaning: "The most attempts at one reduce task.",
    allowed: { min: 1, max: 100 },
    default: "4",
    aliases: ["mapred.reduce.max.attempts"],
  },
  "mapreduce.job.counters.max": {
    meaning: "The most counters of its own that a job may have.",
    allowed: { min: 1, max: 20_000 },
    default: "2000",
    aliases: ["mapreduce.job.counters.limit"],
  },

  "mapreduce.job.maps": {
    meaning: "A hint: make splits small enough to give about this many maps.",
    allowed: POSITIVE,
    aliases: ["mapred.map.tasks"],
    isForStreaming: true,
  },
  "stream.map.input.ignoreKey": {
    meaning: "Whether the mapper gets only the value. By default it does for text input.",
    allowed: "boolean",
    isForStreaming: true,
  },
  ...separator("stream.map.input.field.separator", "key and value in what the mapper reads"),
  ...separator("stream.map.output.field.separator", "fields in what the mapper prints"),
  ...separator("stream.reduce.input.field.separator", "key and value in what the reducer reads"),
  ...separator("stream.reduce.output.field.separator", "fields in what the reducer prints"),
  ...keyFields("stream.num.map.output.key.fields", "mapper"),
  ...keyFields("stream.num.reduce.output.key.fields", "reducer"),
  "stream.non.zero.exit.is.failure": {
    meaning: "Whether a script that exits with a code other than 0 fails its task.",
    allowed: "boolean",
    default: "true",
    isForStreaming: true,
  },
  "stream.stderr.reporter.prefix": {
    meaning: "What starts a counter or status line on standard error.",
    default: "reporter:",
    isForStreaming: true,
  },
  "mapreduce.job.partitioner.class": {
    meaning: "HashPartitioner or KeyFieldBasedPartitioner.",
    aliases: ["mapreduce.partitioner.class", "mapred.partitioner.class"],
    isForStreaming: true,
  },
  "mapreduce.partition.keypartitioner.options": {
    meaning: "The key fields that choose a reducer, such as -k1,2.",
    aliases: ["mapred.text.key.partitioner.options"],
    isForStreaming: true,
  },
  "num.key.fields.for.partition": {
    meaning: "How many leading key fields choose a reducer.",
    allowed: { min: 0 },
    isForStreaming: true,
  },
  "mapreduce.job.output.key.comparator.class": {
    meaning: "KeyFieldBasedComparator, to sort by key fields.",
    aliases: ["mapred.output.key.comparator.class"],
    isForStreaming: true,
  },
  "mapreduce.partition.keycomparator.options": {
    meaning: "The key fields to sort by, as for sort, such as -k2,2nr.",
    aliases: ["mapred.text.key.comparator.options"],
    isForStreaming: true,
  },
  "mapreduce.map.output.key.field.separator": {
    meaning: "What separates the fields of a key, for partitioning and sorting.",
    default: "\t",
    aliases: ["map.output.key.field.separator"],
    isForStreaming: true,
  },
} as const satisfies Record<string, JobProperty>;

export type PropertyName = keyof typeof JOB_PROPERTIES;

function separator<Name extends string>(name: Name, between: string): Record<Name, JobProperty> {
  return streamingProperty(name, { meaning: `What separates ${between}.`, default: "\t" });
}

function keyFields<Name extends string>(name: Name, script: string): Record<Name, JobProperty> {
  const meaning = `How many fields of a line that the ${script} prints make the key.`;
  return streamingProperty(name, { meaning, allowed: POSITIVE, default: "1" });
}

function streamingProperty<Name extends string>(
  name: Name,
  property: JobProperty,
): Record<Name, JobProperty> {
  return { [name]: { ...property, isForStreaming: true } } as Record<Name, JobProperty>;
}
