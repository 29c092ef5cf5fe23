import { readFileSync } from "node:fs";
import { PerformanceObserver, type PerformanceEntry } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { getHeapStatistics } from "node:v8";
import type { TaskType } from "../../../shared/job-ids.ts";

const MILLIS_IN_TICK = 10;

let gcMillis = 0;
const countGc = (entries: PerformanceEntry[]): void => {
  for (const { duration } of entries) gcMillis += duration;
};
const gcObserver = new PerformanceObserver((list) => countGc(list.getEntries()));
gcObserver.observe({ type: "gc" });

/** Node reports collections from its event loop, which a busy task has not let turn. */
export async function catchUpOnGc(): Promise<void> {
  await setImmediate();
  countGc(gcObserver.takeRecords());
}

/** Measures what this process uses from now on, as Hadoop's task counters. */
export function resourceGauge(type: TaskType): () => Record<string, number> {
  const gcAtStart = gcMillis;
  const cpuAtStart = cpuMillis(linuxStatus());
  let physicalPeak = 0;
  let virtualPeak = 0;
  return () => {
    const status = linuxStatus();
    const physical = process.memoryUsage.rss();
    physicalPeak = Math.max(physicalPeak, physical);
    virtualPeak = Math.max(virtualPeak, status?.virtualBytes ?? 0);
    return {
      GC_TIME_MILLIS: Math.round(gcMillis - gcAtStart),
      CPU_MILLISECONDS: Math.round(cpuMillis(status) - cpuAtStart),
      PHYSICAL_MEMORY_BYTES: physical,
      COMMITTED_HEAP_BYTES: getHeapStatistics().total_heap_size,
      [`${type}_PHYSICAL_MEMORY_BYTES_MAX`]: physicalPeak,
      ...(status && {
        VIRTUAL_MEMORY_BYTES: status.virtualBytes,
        [`${type}_VIRTUAL_MEMORY_BYTES_MAX`]: virtualPeak,
      }),
    };
  };
}

interface LinuxStatus {
  readonly virtualBytes: number;
  /** Of scripts that have ended. */
  readonly childCpuMillis: number;
}

function cpuMillis(status: LinuxStatus | undefined): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000 + (status?.childCpuMillis ?? 0);
}

/** Other systems do not tell a process these, so there they are left out. */
function linuxStatus(): LinuxStatus | undefined {
  if (process.platform !== "linux") return undefined;
  const line = readFileSync("/proc/self/stat", "latin1");
  const fields = line.slice(line.lastIndexOf(") ") + 2).split(" ");
  // proc(5) numbers the fields from 1, and two stand before these.
  const field = (number: number): number => Number(fields[number - 3]);
  return { virtualBytes: field(23), childCpuMillis: (field(16) + field(17)) * MILLIS_IN_TICK };
}
