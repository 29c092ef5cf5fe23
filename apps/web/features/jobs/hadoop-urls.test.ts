import { expect, test } from "vitest";
import { fromHadoopUrl } from "./hadoop-urls.ts";

const TASK = "task_1_0002_m_000003";
const ATTEMPT = "attempt_1_0002_m_000003_1";

test.each([
  ["jobcounters/job_1_0002", "tab=counters"],
  ["singlejobcounter/job_1_0002/Words/SHORT", "tab=counters&group=Words&counter=SHORT"],
  [`singletaskcounter/${TASK}/Words/SHORT`, "tab=counters&group=Words&counter=SHORT"],
  ["conf/job_1_0002", "tab=configuration"],
  ["tasks/job_1_0002/r", "tab=tasks&type=r"],
  ["attempts/job_1_0002/m/SUCCESSFUL", "tab=tasks&type=m&state=SUCCEEDED"],
  [`task/${TASK}`, `tab=tasks&task=${TASK}`],
  [`taskcounters/${ATTEMPT}`, `tab=tasks&task=${TASK}&attempt=${ATTEMPT}`],
  [`logs/n:45454/container_1/${ATTEMPT}/ada/stderr`, `tab=tasks&task=${TASK}&attempt=${ATTEMPT}`],
  ["logs/n:45454/container_1/job_1_0002/ada", "tab=tasks"],
])("%s leads to %s", (path, query) => {
  expect(fromHadoopUrl(path.split("/"))).toBe(`/jobhistory/job/job_1_0002?${query}`);
});
