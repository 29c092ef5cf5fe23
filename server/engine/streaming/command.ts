import { closeSync, openSync, readSync, statSync } from "node:fs";
import path from "node:path";
import which from "which";
import { HowdahError } from "../../../shared/errors.ts";

const INTERPRETERS: Readonly<Record<string, string>> = {
  ".py": "python3",
  ".sh": "sh",
  ".js": "node",
  ".pl": "perl",
  ".rb": "ruby",
  ".r": "Rscript",
};
/** One Python goes by several names, and on Windows `python3` is often only a link to the shop. */
const PYTHONS = process.platform === "win32" ? ["py", "python", "python3"] : ["python3", "python"];

/** As Hadoop Streaming splits a command: at spaces and quotes, with no shell and no escapes. */
export function splitCommand(command: string): string[] {
  return [...command.matchAll(/'([^']*)'?|"([^"]*)"?|([^ '"]+)/g)]
    .map(([, single, double, bare]) => single ?? double ?? bare)
    .filter((word) => word !== "");
}

/** The program to start and its arguments. A script needs no run bit, on any system. */
export function resolveCommand(command: string, folder: string): string[] {
  const [program = "", ...args] = splitCommand(command);
  const file = path.resolve(folder, program);
  if (!statSync(file, { throwIfNoEntry: false })?.isFile())
    return [findProgram(program, command), ...args];
  const [interpreter, ...options] = interpreterOf(file);
  return interpreter
    ? [findProgram(interpreter, command), ...options, file, ...args]
    : [file, ...args];
}

/** Empty for a program that runs by itself. */
export function interpreterOf(file: string): string[] {
  const head = Buffer.alloc(256);
  const descriptor = openSync(file, "r");
  const length = readSync(descriptor, head);
  closeSync(descriptor);
  const line = /^#!(.*)/.exec(new TextDecoder().decode(head.subarray(0, length)))?.[1];
  if (line === undefined) return [INTERPRETERS[path.extname(file).toLowerCase()]].filter(Boolean);
  const words = line.trim().split(/\s+/);
  return path.posix.basename(words[0]) === "env" ? words.slice(words[1] === "-S" ? 2 : 1) : words;
}

/** `/usr/bin/python` or `/bin/cat`, from another machine, mean whatever has that name here. */
function findProgram(program: string, command: string): string {
  const name = path.posix.basename(program);
  const isPython = PYTHONS.includes(name);
  const candidates = isPython && process.platform === "win32" ? PYTHONS : [program, name];
  for (const candidate of [...candidates, ...(isPython ? PYTHONS : [])]) {
    const found = which.sync(candidate, { nothrow: true });
    if (found) return found;
  }
  if (name === "node") return process.execPath;
  throw new HowdahError(
    "invalidJob",
    `Cannot run "${command}": ${program || "it"} is neither a side file nor a program on the PATH. Give it with -files, or install it.`,
  );
}
