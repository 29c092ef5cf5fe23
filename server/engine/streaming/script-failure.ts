import { readFileSync } from "node:fs";
import path from "node:path";
import type { Diagnostic } from "../../../shared/job-events.ts";
import { LINE_ENDS } from "../../formats/text/delimiter.ts";
import { sourceAt } from "../compile/code-frame.ts";
import { shortened } from "../task/failure.ts";
import type { Failure } from "../task/protocol.ts";
import { fromByteString } from "./byte-strings.ts";
import type { Feed, Place } from "./feeds.ts";
import { runScript, type Launch } from "./script-process.ts";

const TAIL_LINES = 40;
const MAX_LINE = 1000;
const SEARCH_MILLIS = 15_000;
const PYTHON_FRAME = /^ {2}File "(.+)", line (\d+)/;
/** Python's errors that come of the code and its input, not of the moment. */
const CERTAIN_ERROR =
  /^(Syntax|Indentation|Tab|Name|UnboundLocal|Type|Value|Index|Key|Attribute|Import|ModuleNotFound|ZeroDivision|Unicode\w+)Error\b/;

/** The end of what a script wrote to standard error. */
export class ErrorTail {
  readonly lines: string[] = [];

  add(bytes: string): void {
    if (bytes.trim() === "") return;
    if (this.lines.push(shortened(fromByteString(bytes), MAX_LINE)) > TAIL_LINES)
      this.lines.shift();
  }

  /** A Python traceback ends with its cause, and Node's has it ahead of the frames. */
  get cause(): string | undefined {
    return (
      this.lines.findLast((line) => /^[\w.]*(Error|Exception)\b/.test(line)) ?? this.lines.at(-1)
    );
  }
}

/** `ending` is a sentence that says which script ended, and how. */
export function scriptFailure(ending: string, tail: ErrorTail, folder: string): Failure {
  const inFolder = folder + path.sep;
  const lines = tail.lines.map((line) => line.replaceAll(inFolder, ""));
  const cause = tail.cause?.replaceAll(inFolder, "");
  const frames = tail.lines.map((line) => PYTHON_FRAME.exec(line));
  const [, file, line] =
    frames.findLast((frame) => frame && path.resolve(folder, frame[1]).startsWith(inFolder)) ?? [];
  return {
    message: cause ? `${cause}\n${ending}` : ending,
    source: file === undefined ? undefined : scriptSource(folder, file, Number(line)),
    trace: lines.length > 1 ? lines.join("\n") : undefined,
    isCertain: CERTAIN_ERROR.test(cause ?? ""),
  };
}

function scriptSource(folder: string, file: string, line: number): Diagnostic["source"] {
  const absolute = path.resolve(folder, file);
  try {
    return sourceAt(path.relative(folder, absolute), readFileSync(absolute, "utf8"), line);
  } catch {
    // Python names code that has no file too, such as "<string>".
    return undefined;
  }
}

/**
 * Pipes hide which line a script had reached. This runs it again on ever shorter starts of the
 * lines last sent, and gives the place of the first that brings the same error, if one does.
 */
export async function findFailingLine(
  launch: Launch,
  sent: Feed,
  cause: string | undefined,
  onTry: () => void,
): Promise<Place> {
  const { bytes } = sent;
  const starts = [0, ...LINE_ENDS.ends(bytes)];
  const lineCount = starts.length - 1;
  const deadline = AbortSignal.timeout(SEARCH_MILLIS);
  const failsWith = async (count: number): Promise<boolean> => {
    onTry();
    const tail = new ErrorTail();
    const input = [bytes.subarray(0, starts[count])];
    const listener = { output: () => {}, error: (line: string) => tail.add(line) };
    return (
      (await runScript(launch, input, listener, deadline)) !== undefined && tail.cause === cause
    );
  };
  try {
    if ((await failsWith(0)) || !(await failsWith(lineCount))) return {};
    let [passing, failing] = [0, lineCount];
    while (failing - passing > 1) {
      const middle = (passing + failing) >> 1;
      if (await failsWith(middle)) failing = middle;
      else passing = middle;
    }
    return sent.placeAt(starts[passing]);
  } catch (error) {
    if (deadline.aborted) return {};
    throw error;
  }
}
