/** Counter values by group name, then counter name, as `howdah run --json` prints them. */
export type Counters = Record<string, Record<string, number>>;

export const FILE_SYSTEM_GROUP = "org.apache.hadoop.mapreduce.FileSystemCounter";
export const JOB_GROUP = "org.apache.hadoop.mapreduce.JobCounter";
export const TASK_GROUP = "org.apache.hadoop.mapreduce.TaskCounter";
export const INPUT_FORMAT_GROUP = "org.apache.hadoop.mapreduce.lib.input.FileInputFormatCounter";
export const OUTPUT_FORMAT_GROUP = "org.apache.hadoop.mapreduce.lib.output.FileOutputFormatCounter";
