import { HowdahError } from "../../../shared/errors.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import { show } from "../records/fields.ts";
import type { Failure } from "./protocol.ts";

const MAX_MESSAGE = 4000;
const MAX_RECORD = 500;
const CERTAIN_ERRORS = [HowdahError, TypeError, ReferenceError, SyntaxError, RangeError, URIError];

/** An error that already knows where it happened. */
export class TaskFailure extends Error {
  readonly failure: Failure;

  constructor(failure: Failure) {
    super(failure.message);
    this.failure = failure;
  }
}

/** Adds the record or key that was being worked on, unless a place nearer the cause is known. */
export function located(error: unknown, place: Pick<Diagnostic, "record" | "key">): TaskFailure {
  if (error instanceof TaskFailure) return error;
  return new TaskFailure({ ...failureOf(error), ...place });
}

export function failureOf(error: unknown): Failure {
  if (error instanceof TaskFailure) return error.failure;
  if (!(error instanceof Error)) {
    const message = typeof error === "string" ? error : show(error);
    return { message: shortened(message, MAX_MESSAGE), isCertain: false };
  }
  if ((error as NodeJS.ErrnoException).code === "ENOSPC") {
    return {
      message: "The disk is full. Free some space and run the job again.",
      isCertain: true,
      quotesNothing: true,
    };
  }
  const isPlain = error instanceof HowdahError || error.name === "Error";
  const message = isPlain && error.message ? error.message : String(error);
  return {
    message: shortened(message, MAX_MESSAGE),
    trace: error.stack
      ?.split("\n")
      .filter((line) => line.startsWith("    at "))
      .join("\n"),
    isCertain: CERTAIN_ERRORS.some((kind) => error instanceof kind),
  };
}

export function excerpt(value: unknown): string {
  return shortened(typeof value === "string" ? value : show(value), MAX_RECORD);
}

export function shortened(text: string, limit: number): string {
  return text.length > limit ? `${text.slice(0, limit).toWellFormed()}…` : text;
}

/** For a task's process: whatever would end it goes to `fail`. */
export function catchFaults(fail: (error: unknown) => void): void {
  Error.stackTraceLimit = 30;
  process.exit = (code): never => {
    const error = new HowdahError(
      "invalidJob",
      `The job called process.exit(${code ?? ""}). Return to skip a record, or throw to fail the task.`,
    );
    fail(error);
    throw error;
  };
  process.on("uncaughtException", fail);
}
