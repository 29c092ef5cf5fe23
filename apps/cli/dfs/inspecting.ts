import { isErrorKind } from "../../../shared/errors.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { nameMatcher } from "../../../shared/glob-pattern.ts";
import { baseName } from "../../../shared/paths.ts";
import { formatPermission } from "../../../shared/permissions.ts";
import { printable } from "../../../shared/printable.ts";
import { UsageError, type DfsCommands } from "./command.ts";
import { utcTime } from "./format.ts";
import { isFolder, type Item } from "./item.ts";
import { ls } from "./ls.ts";

const STAT_FIELDS: Readonly<Record<string, ((status: FileStatus) => string | number) | undefined>> =
  {
    a: ({ permission }) => Number(permission) % 1000,
    A: (status) => formatPermission(status).slice(1),
    b: ({ length }) => length,
    F: ({ type }) => (type === "FILE" ? "regular file" : "directory"),
    g: ({ group }) => group,
    n: ({ path }) => baseName(path),
    o: ({ blockSize }) => blockSize,
    r: ({ replication }) => replication,
    u: ({ owner }) => owner,
    x: ({ accessTime }) => utcTime(accessTime),
    X: ({ accessTime }) => accessTime,
    y: ({ modificationTime }) => utcTime(modificationTime),
    Y: ({ modificationTime }) => modificationTime,
  };

const TESTS: Readonly<Record<string, (item: Item) => boolean | Promise<boolean>>> = {
  d: isFolder,
  e: () => true,
  f: (item) => !isFolder(item),
  s: ({ status }) => status.length > 0,
  z: ({ status }) => status.length === 0,
  r: (item) => isAllowed(item, "r--"),
  w: (item) => isAllowed(item, "-w-"),
};

export const INSPECTING: DfsCommands = {
  ls,
  stat: {
    usage: "[-R] [format] <path> ...",
    summary: "Print facts in a format of %a %A %b %F %g %n %o %r %u %x %X %y %Y",
    operands: [1],
    run(shell, args) {
      const format = args.operands[0].includes("%") ? args.operands.shift()! : "%y";
      if (args.operands.length === 0)
        throw new UsageError("Not enough arguments: expected 1 but got 0");
      const describe = ({ status }: Item): string =>
        format.replace(/%(.?)/gs, (_, letter: string) =>
          String(STAT_FIELDS[letter]?.(status) ?? letter),
        );
      return shell.each(args.operands, describe, args.has("R"));
    },
  },
  test: {
    usage: "[-d|-e|-f|-s|-z|-r|-w] <path>",
    summary:
      "Exit with 0 if the path is a folder, exists, is a file, has bytes, is empty, is readable, is writable",
    operands: [1, 1],
    async run(shell, args) {
      const flags = Object.keys(TESTS).filter((flag) => args.has(flag));
      if (flags.length !== 1)
        throw new UsageError(
          flags.length > 1 ? "Only one test flag is allowed" : "No test flag given",
        );
      const items = await shell.expand(args.operands[0]);
      const results = await Promise.all(items.map(async (item) => TESTS[flags[0]](item)));
      if (items.length === 0 || results.includes(false)) shell.failures += 1;
    },
  },
  find: {
    usage: "<path> ... <-name pattern | -iname pattern | -print | -print0> ...",
    summary: "Find files by name, at any depth",
    operands: [0],
    hasDashedOperands: true,
    run(shell, { operands }) {
      const first = operands.findIndex((word) => word.startsWith("-"));
      const steps = parseExpression(first < 0 ? [] : operands.splice(first));
      const report = (item: Item): Buffer | undefined => {
        const printed: string[] = [];
        steps.every((step) => step(item, printed));
        return printed.length > 0 ? Buffer.from(printed.join("")) : undefined;
      };
      return shell.each(operands.length > 0 ? operands : ["."], report, true);
    },
  },
};

async function isAllowed({ fs, path }: Item, action: string): Promise<boolean> {
  try {
    await fs.checkAccess(path, action);
    return true;
  } catch (error) {
    if (isErrorKind(error, "accessDenied")) return false;
    throw error;
  }
}

/** Passes an item on to the next step, or not. */
type Step = (item: Item, printed: string[]) => boolean;

function parseExpression(words: string[]): Step[] {
  if (!words.some((word) => /^-print0?$/.test(word))) words.push("-print");
  const steps: Step[] = [];
  for (let word = words.shift(); word !== undefined; word = words.shift()) {
    if (word === "-name" || word === "-iname") {
      const fold = word === "-name" ? String : (text: string): string => text.toLowerCase();
      if (words.length < 2 && /^(-print)?$/.test(words[0] ?? ""))
        throw new UsageError(`${word} needs a pattern`);
      const isMatch = nameMatcher(fold(words.shift()!));
      steps.push(({ path }) => isMatch(fold(baseName(path))));
    } else if (word === "-print" || word === "-print0") {
      const isExact = word === "-print0";
      steps.push(({ shown }, printed) => {
        printed.push(isExact ? `${shown}\0` : `${printable(shown)}\n`);
        return true;
      });
    } else if (word !== "-a" && word !== "-and") {
      throw new UsageError(`Unexpected argument: ${word}`);
    }
  }
  return steps;
}
