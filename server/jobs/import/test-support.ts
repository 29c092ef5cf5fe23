import avro, { type Schema } from "avsc";

export const JOB = "job_1700000000000_0007";
const TASK = "task_1700000000000_0007_m_000000";
const PACKAGE = "org.apache.hadoop.mapreduce.jobhistory";

type HistoryRecord = readonly [kind: string, fields: Record<string, unknown>];

const counters = (value: number): object => ({
  groups: [
    {
      name: "a.Words",
      displayName: "Words",
      counts: [{ name: "LONG", displayName: "Long words", value }],
    },
  ],
});
const attempt = (number: number): object => ({
  taskid: TASK,
  attemptId: `attempt${TASK.slice(4)}_${number}`,
});
const node = { trackerName: "worker1", httpPort: 8042 };

/** A made-up job whose one map fails once, and then succeeds. */
export const RETRIED_JOB: readonly HistoryRecord[] = [
  [
    "JobSubmitted",
    { jobid: JOB, jobName: "词频", userName: "ada", submitTime: 1000, jobQueueName: "default" },
  ],
  ["JobQueueChange", { jobQueueName: "root.class" }],
  ["JobInited", { launchTime: 2000, totalMaps: 1, totalReduces: 0 }],
  ["JobPriorityChange", { priority: "HIGH" }],
  ["TaskStarted", { taskid: TASK, startTime: 2100 }],
  ["TaskAttemptStarted", { ...attempt(0), ...node, startTime: 2200 }],
  [
    "TaskAttemptUnsuccessfulCompletion",
    {
      ...attempt(0),
      finishTime: 3000,
      status: "FAILED",
      error: "Error: boom\n\tat A.map(A.java:1)",
    },
  ],
  ["TaskAttemptStarted", { ...attempt(1), ...node, startTime: 3100 }],
  [
    "MapAttemptFinished",
    { ...attempt(1), mapFinishTime: 3900, finishTime: 4000, state: "map", counters: counters(3) },
  ],
  ["TaskFinished", { taskid: TASK, finishTime: 4000 }],
  [
    "JobFinished",
    {
      finishTime: 5000,
      totalCounters: counters(3),
      mapCounters: counters(3),
      reduceCounters: counters(0),
    },
  ],
];

export const JOB_CONF = `<configuration>
  <property><name>mapreduce.input.fileinputformat.inputdir</name><value>/a\\,b,/c</value><source>programmatically</source></property>
</configuration>`;

export const CONSOLE_OUTPUT = `$ hadoop jar examples.jar wordcount in out
2024-05-17 11:14:01,100 INFO mapreduce.JobSubmitter: number of splits:2
2024-05-17 11:14:02,000 INFO mapreduce.Job: Running job: job_1700000000000_0008
2024-05-17 11:14:09,000 INFO mapreduce.Job:  map 100% reduce 100%
2024-05-17 11:14:12,500 INFO mapreduce.Job: Job job_1700000000000_0008 completed successfully
2024-05-17 11:14:12,600 INFO mapreduce.Job: Counters: 5
\tFile System Counters
\t\tHDFS: Number of bytes read=4821
\tJob Counters 
\t\tLaunched reduce tasks=1
\tMap-Reduce Framework
\t\tMap input records=77
\t单词
\t\ta=b=9
\tFile Output Format Counters 
\t\tBytes Written=310
$ `;

/** A history file under a schema that has only the fields which the records use. */
export function jhistOf(records: readonly HistoryRecord[], format: "Json" | "Binary"): Buffer {
  let names = 0;
  const schemaOf = (value: unknown, name = `Part${names++}`): unknown => {
    if (typeof value !== "object") return typeof value === "number" ? "long" : "string";
    if (Array.isArray(value)) return { type: "array", items: schemaOf(value[0]) };
    const fields = Object.entries(value!).map(([field, inner]) => ({
      name: field,
      type: schemaOf(inner),
    }));
    return { type: "record", name, fields };
  };
  const branches = [...new Map(records)].map(([kind, fields]) => schemaOf(fields, kind));
  const schema = {
    type: "record",
    name: "Event",
    namespace: PACKAGE,
    fields: [{ name: "event", type: branches }],
  };
  const type = avro.Type.forSchema(schema as Schema, { wrapUnions: true });
  const events = records.map(([kind, fields]) => ({ event: { [`${PACKAGE}.${kind}`]: fields } }));
  return Buffer.concat([
    Buffer.from(`Avro-${format}\n${JSON.stringify(schema)}\n`),
    ...events.map((event) =>
      format === "Json" ? Buffer.from(`${JSON.stringify(event)}\n`) : type.toBuffer(event),
    ),
  ]);
}
