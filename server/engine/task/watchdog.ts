import { workerData } from "node:worker_threads";

// A thread beside the task. If the runner dies, it ends the task's whole process group, which a
// job stuck in a loop would never get round to. Windows does that by itself.
const runner = workerData as number;

setInterval(() => {
  if (process.ppid !== runner) process.kill(-process.pid, "SIGKILL");
}, 500);
