import { JOB_PROPERTIES } from "../../../shared/job-properties.ts";
import { TaskProcess } from "./task-process.ts";

export const DEFAULT_MEMORY_MB: number = Number(JOB_PROPERTIES["mapreduce.map.memory.mb"].default);
/** After this long with no job, spares give their memory back. */
const SPARE_IDLE_MILLIS = 10 * 60 * 1000;
/** A start takes a core for longer than a small job runs, so spares are replaced after it. */
const REFILL_DELAY_MILLIS = 150;

/** Task processes: spares started ahead, and those that wait for their job's next task. */
export class ProcessPool {
  readonly #spareCount: number;
  readonly #idleLimit: number;
  readonly #owners = new Map<TaskProcess, object>();
  #spares: TaskProcess[] = [];
  /** The longest idle first. */
  #idle: TaskProcess[] = [];
  #refillTimer: NodeJS.Timeout | undefined;
  #letGoTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(spareCount: number, idleLimit: number) {
    this.#spareCount = spareCount;
    this.#idleLimit = idleLimit;
    this.#refill();
  }

  /** A process that has run no other job's code. */
  take(job: object, memoryMb: number): TaskProcess {
    const fits = (each: TaskProcess): boolean => each.isAlive && each.memoryMb === memoryMb;
    const taken =
      this.#idle.findLast((each) => this.#owners.get(each) === job && fits(each)) ??
      this.#spares.find(fits) ??
      new TaskProcess(memoryMb);
    this.#idle = this.#idle.filter((each) => each !== taken);
    this.#spares = this.#spares.filter((each) => each !== taken);
    if (!this.#owners.has(taken)) {
      this.#owners.set(taken, job);
      void taken.ended.then(() => this.#owners.delete(taken));
      this.#refillTimer ??= setTimeout(() => this.#refill(), REFILL_DELAY_MILLIS).unref();
    }
    return taken;
  }

  giveBack(process: TaskProcess): void {
    if (process.isAlive) this.#idle.push(process);
    if (this.#idle.length > this.#idleLimit) this.#idle.shift()!.kill();
  }

  /** Ends a job's processes, and waits until they are gone. */
  async retire(job: object): Promise<void> {
    const owned = [...this.#owners].filter(([, owner]) => owner === job).map(([each]) => each);
    this.#idle = this.#idle.filter((each) => !owned.includes(each));
    await killAll(owned);
    this.#refill();
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await killAll([...this.#spares, ...this.#owners.keys()]);
  }

  #refill(): void {
    clearTimeout(this.#refillTimer);
    clearTimeout(this.#letGoTimer);
    this.#refillTimer = undefined;
    if (this.#isClosed) return;
    this.#spares = this.#spares.filter((spare) => spare.isAlive);
    // While jobs run, one spare is enough for a small job to pass them.
    const wanted = Math.min(this.#spareCount, this.#owners.size > 0 ? 1 : Infinity);
    while (this.#spares.length < wanted) this.#spares.push(new TaskProcess(DEFAULT_MEMORY_MB));
    const letGo = (): void => void killAll(this.#spares.splice(0));
    this.#letGoTimer = setTimeout(letGo, SPARE_IDLE_MILLIS).unref();
  }
}

async function killAll(processes: readonly TaskProcess[]): Promise<void> {
  for (const process of processes) process.kill();
  await Promise.all(processes.map(({ ended }) => ended));
}
