import { HowdahError } from "../../../shared/errors.ts";
import { describeJob } from "../module/describe-job.ts";
import { loadJob } from "../module/load-job.ts";
import { ModuleProgram } from "../module/module-program.ts";
import { Attempt, type Send } from "./attempt.ts";
import { captureOutput } from "./capture-output.ts";
import { catchFaults, failureOf } from "./failure.ts";
import { LocationMemory } from "./location-memory.ts";
import type { Program } from "./program.ts";
import type { JobPlan, Order } from "./protocol.ts";
import { catchUpOnGc } from "./resources.ts";
import { runTask } from "./run-task.ts";

// A task process. It serves one job, and carries out one order at a time.

const sendToRunner = process.send!.bind(process);
// A write that fails means that the runner has gone, and "disconnect" follows.
const send: Send = (message) => void sendToRunner(message, undefined, undefined, () => {});
const renewLogAllowance = captureOutput(send);
const locations = new LocationMemory();
let plan: JobPlan;
let attempt: Attempt | undefined;

async function obey(order: Order): Promise<void> {
  renewLogAllowance();
  if (order.type === "describe") {
    send({ type: "described", description: describeJob(order.code) });
    return;
  }
  if (order.plan) {
    plan = order.plan;
    process.chdir(plan.sideFilesFolder);
    if (plan.inspectPort !== undefined) await waitForDebugger(plan.inspectPort);
  }
  attempt = new Attempt(plan, locations.restore(order.attempt), send);
  const { probe } = order.attempt;
  const program = await programFor(attempt);
  const output = probe
    ? await (await import("../replay/probe-task.ts")).probeTask(attempt, program, probe)
    : await runTask(attempt, program);
  await catchUpOnGc();
  send({ type: "succeeded", snapshot: attempt.snapshot(), output });
}

async function programFor(current: Attempt): Promise<Program> {
  const { program } = plan;
  if (program.kind === "bundle") return new ModuleProgram(current, loadJob(program.code));
  const { ScriptProgram } = await import("../streaming/script-program.ts");
  return new ScriptProgram(current, program);
}

async function waitForDebugger(port: number): Promise<void> {
  const inspector = await import("node:inspector");
  inspector.open(port, "127.0.0.1");
  if (!inspector.url()) {
    throw new HowdahError("io", `Port ${port} is in use. Choose another with --inspect=PORT.`);
  }
  console.error(`Debugger listening on ${inspector.url()}\nThe job starts when one attaches.`);
  inspector.waitForDebugger();
}

function fail(error: unknown): void {
  if (attempt) attempt.fail(error);
  else send({ type: "failed", failure: failureOf(error) });
}

catchFaults(fail);
process.on("message", (order: Order) => void obey(order).catch(fail));
if (process.platform !== "win32") {
  process.on("disconnect", () => process.kill(-process.pid, "SIGKILL"));
}
