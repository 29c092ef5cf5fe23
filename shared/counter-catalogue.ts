import {
  FILE_SYSTEM_GROUP,
  INPUT_FORMAT_GROUP,
  JOB_GROUP,
  OUTPUT_FORMAT_GROUP,
  SHUFFLE_ERRORS_GROUP,
  TASK_GROUP,
} from "./counters.ts";

export type CounterEntry = readonly [name: string, displayName: string, meaning: string];

export interface GroupEntry {
  readonly name: string;
  /** Exactly Hadoop's, so some end in a space. */
  readonly displayName: string;
  readonly counters: readonly CounterEntry[];
}

// oxfmt-ignore
const FILE_SYSTEM_COUNTERS: CounterEntry[] = [
  ["BYTES_READ", "Number of bytes read", "Bytes that tasks read from"],
  ["BYTES_WRITTEN", "Number of bytes written", "Bytes that tasks wrote to"],
  ["READ_OPS", "Number of read operations", "Calls that opened or looked up a file on"],
  ["LARGE_READ_OPS", "Number of large read operations", "Further pages of long folder listings fetched from"],
  ["WRITE_OPS", "Number of write operations", "Calls that made, renamed or deleted a file on"],
  ["BYTES_READ_EC", "Number of bytes read erasure-coded", "Bytes of erasure-coded files read from"],
];

// oxfmt-ignore
const JOB_COUNTERS: CounterEntry[] = [
  ["NUM_FAILED_MAPS", "Failed map tasks", "Map attempts that ended in an error."],
  ["NUM_FAILED_REDUCES", "Failed reduce tasks", "Reduce attempts that ended in an error."],
  ["NUM_KILLED_MAPS", "Killed map tasks", "Map attempts that were stopped through no fault of their own."],
  ["NUM_KILLED_REDUCES", "Killed reduce tasks", "Reduce attempts that were stopped through no fault of their own."],
  ["TOTAL_LAUNCHED_MAPS", "Launched map tasks", "Map attempts started, retries included."],
  ["TOTAL_LAUNCHED_REDUCES", "Launched reduce tasks", "Reduce attempts started, retries included."],
  ["OTHER_LOCAL_MAPS", "Other local map tasks", "Maps that ran in another rack than their input, or whose input has no location."],
  ["DATA_LOCAL_MAPS", "Data-local map tasks", "Maps that ran on a machine that holds their input."],
  ["RACK_LOCAL_MAPS", "Rack-local map tasks", "Maps that fetched their input from another machine in the same rack."],
  ["SLOTS_MILLIS_MAPS", "Total time spent by all maps in occupied slots (ms)", "Map time multiplied by the smallest memory allocations that each map took up."],
  ["SLOTS_MILLIS_REDUCES", "Total time spent by all reduces in occupied slots (ms)", "Reduce time multiplied by the smallest memory allocations that each reduce took up."],
  ["FALLOW_SLOTS_MILLIS_MAPS", "Total time spent by all maps waiting after reserving slots (ms)", "Time that slots stood reserved for maps but idle, in Hadoop 1."],
  ["FALLOW_SLOTS_MILLIS_REDUCES", "Total time spent by all reduces waiting after reserving slots (ms)", "Time that slots stood reserved for reduces but idle, in Hadoop 1."],
  ["TOTAL_LAUNCHED_UBERTASKS", "TOTAL_LAUNCHED_UBERTASKS", "Attempts that ran inside the application master, as those of a tiny job may."],
  ["NUM_UBER_SUBMAPS", "NUM_UBER_SUBMAPS", "Maps that ran inside the application master."],
  ["NUM_UBER_SUBREDUCES", "NUM_UBER_SUBREDUCES", "Reduces that ran inside the application master."],
  ["NUM_FAILED_UBERTASKS", "NUM_FAILED_UBERTASKS", "Attempts that failed inside the application master."],
  ["TASKS_REQ_PREEMPT", "Tasks that have been asked to preempt", "Tasks asked to give their container back to the scheduler."],
  ["CHECKPOINTS", "Number of checkpoints reported", "Times that a preempted task saved its state."],
  ["CHECKPOINT_BYTES", "Total amount of bytes in checkpoints", "Size of the state that preempted tasks saved."],
  ["CHECKPOINT_TIME", "Total time spent checkpointing (ms)", "Time that preempted tasks took to save their state."],
  ["MILLIS_MAPS", "Total time spent by all map tasks (ms)", "The running times of all map attempts, added up."],
  ["MILLIS_REDUCES", "Total time spent by all reduce tasks (ms)", "The running times of all reduce attempts, added up."],
  ["VCORES_MILLIS_MAPS", "Total vcore-milliseconds taken by all map tasks", "Map time multiplied by the cores set aside for each map."],
  ["VCORES_MILLIS_REDUCES", "Total vcore-milliseconds taken by all reduce tasks", "Reduce time multiplied by the cores set aside for each reduce."],
  ["MB_MILLIS_MAPS", "Total megabyte-milliseconds taken by all map tasks", "Map time multiplied by the memory allowed to each map, used or not."],
  ["MB_MILLIS_REDUCES", "Total megabyte-milliseconds taken by all reduce tasks", "Reduce time multiplied by the memory allowed to each reduce, used or not."],
];

// oxfmt-ignore
const TASK_COUNTERS: CounterEntry[] = [
  ["MAP_INPUT_RECORDS", "Map input records", "Records given to map; in a text file, each line is one."],
  ["MAP_OUTPUT_RECORDS", "Map output records", "Key and value pairs that map wrote, before any combiner."],
  ["MAP_SKIPPED_RECORDS", "Map skipped records", "Input records passed over because they kept crashing map."],
  ["MAP_OUTPUT_BYTES", "Map output bytes", "Size of the pairs that map wrote, before combining and compression."],
  ["MAP_OUTPUT_MATERIALIZED_BYTES", "Map output materialized bytes", "Size of the map output left for the reduces, after combining and compression."],
  ["SPLIT_RAW_BYTES", "Input split bytes", "Size of the descriptions of the input splits, not of the data in them."],
  ["COMBINE_INPUT_RECORDS", "Combine input records", "Pairs given to the combiner, which may see a pair's data more than once."],
  ["COMBINE_OUTPUT_RECORDS", "Combine output records", "Pairs that the combiner wrote: the fewer, the less there is to shuffle."],
  ["REDUCE_INPUT_GROUPS", "Reduce input groups", "Calls of reduce, one for each distinct key or group of keys."],
  ["REDUCE_SHUFFLE_BYTES", "Reduce shuffle bytes", "Bytes of map output that the reduces fetched."],
  ["REDUCE_INPUT_RECORDS", "Reduce input records", "Values given to reduce, over all keys."],
  ["REDUCE_OUTPUT_RECORDS", "Reduce output records", "Records that reduce wrote to the job's output."],
  ["REDUCE_SKIPPED_GROUPS", "Reduce skipped groups", "Keys passed over because they kept crashing reduce."],
  ["REDUCE_SKIPPED_RECORDS", "Reduce skipped records", "Values passed over along with the skipped keys."],
  ["SPILLED_RECORDS", "Spilled Records", "Pairs written out while sorting and merging, counted again on each pass."],
  ["SHUFFLED_MAPS", "Shuffled Maps ", "Map outputs that reduces fetched: usually maps times reduces."],
  ["FAILED_SHUFFLE", "Failed Shuffles", "Fetches of a map output that failed."],
  ["MERGED_MAP_OUTPUTS", "Merged Map outputs", "Map outputs that the reduces merged into their sorted input."],
  ["GC_TIME_MILLIS", "GC time elapsed (ms)", "Time that tasks spent collecting garbage."],
  ["CPU_MILLISECONDS", "CPU time spent (ms)", "Processor time that tasks used, over all their threads."],
  ["PHYSICAL_MEMORY_BYTES", "Physical memory (bytes) snapshot", "Each task's resident memory when last measured, added up, so not a peak."],
  ["VIRTUAL_MEMORY_BYTES", "Virtual memory (bytes) snapshot", "Each task's address space when last measured, added up."],
  ["COMMITTED_HEAP_BYTES", "Total committed heap usage (bytes)", "The heap that each task's runtime had taken from the system, added up."],
  ["MAP_PHYSICAL_MEMORY_BYTES_MAX", "Peak Map Physical memory (bytes)", "The most resident memory that any one map was seen to use."],
  ["MAP_VIRTUAL_MEMORY_BYTES_MAX", "Peak Map Virtual memory (bytes)", "The largest address space that any one map was seen to have."],
  ["REDUCE_PHYSICAL_MEMORY_BYTES_MAX", "Peak Reduce Physical memory (bytes)", "The most resident memory that any one reduce was seen to use."],
  ["REDUCE_VIRTUAL_MEMORY_BYTES_MAX", "Peak Reduce Virtual memory (bytes)", "The largest address space that any one reduce was seen to have."],
];

const SHUFFLE_ERRORS: CounterEntry[] = [
  ["BAD_ID", "BAD_ID", "Fetched map outputs whose header could not be read."],
  ["CONNECTION", "CONNECTION", "Failed connections to a machine that holds map output."],
  ["IO_ERROR", "IO_ERROR", "Read or write errors while fetching map output."],
  ["WRONG_LENGTH", "WRONG_LENGTH", "Fetched map outputs that claimed a negative length."],
  ["WRONG_MAP", "WRONG_MAP", "Fetched outputs of a map that was not asked for."],
  ["WRONG_REDUCE", "WRONG_REDUCE", "Fetched map outputs that were meant for another reduce."],
];

/** Hadoop's own groups and counters, in its order. File system counters take a scheme in front. */
export const COUNTER_CATALOGUE: readonly GroupEntry[] = [
  { name: FILE_SYSTEM_GROUP, displayName: "File System Counters", counters: FILE_SYSTEM_COUNTERS },
  { name: JOB_GROUP, displayName: "Job Counters ", counters: JOB_COUNTERS },
  { name: TASK_GROUP, displayName: "Map-Reduce Framework", counters: TASK_COUNTERS },
  { name: SHUFFLE_ERRORS_GROUP, displayName: "Shuffle Errors", counters: SHUFFLE_ERRORS },
  {
    name: INPUT_FORMAT_GROUP,
    displayName: "File Input Format Counters ",
    counters: [["BYTES_READ", "Bytes Read", "Bytes of the input files that maps read, as stored."]],
  },
  {
    name: OUTPUT_FORMAT_GROUP,
    displayName: "File Output Format Counters ",
    counters: [["BYTES_WRITTEN", "Bytes Written", "Bytes written to the part files, as stored."]],
  },
];
