import type { Shell } from "./shell.ts";

export interface Arguments {
  readonly operands: string[];
  has(flag: string): boolean;
  value(flag: string): string | undefined;
}

export interface DfsCommand {
  /** Also declares the flags: `[-f]` stands alone, and `[-t <n>]` takes a value. */
  readonly usage: string;
  readonly summary: string;
  /** The fewest operands, and the most if there is a limit. */
  readonly operands: readonly [number, number?];
  /** Whether an operand may start with a dash, as the mode `-w` does. */
  readonly hasDashedOperands?: boolean;
  run(shell: Shell, args: Arguments): Promise<unknown>;
}

export type DfsCommands = Readonly<Record<string, DfsCommand>>;

/** Makes the shell print the command's usage, and exit as Hadoop's does for one. */
export class UsageError extends Error {}

/** Flags come first, one to a word, and `--` ends them. */
export function parseArguments(command: DfsCommand, words: readonly string[]): Arguments {
  const declared = new Map(
    Array.from(command.usage.matchAll(/[[|]-([\w-]+)( <)?/g), ([, flag, value]) => [flag, !!value]),
  );
  const given = new Map<string, string | undefined>();
  const operands = [...words];
  while (/^-./.test(operands[0] ?? "")) {
    const flag = operands[0].slice(1);
    if (flag !== "-" && !declared.has(flag)) {
      if (command.hasDashedOperands) break;
      throw new UsageError(`Illegal option -${flag}`);
    }
    operands.shift();
    if (flag === "-") break;
    given.set(flag, declared.get(flag) ? operands.shift() : undefined);
  }
  const [fewest, most = Infinity] = command.operands;
  if (operands.length < fewest)
    throw new UsageError(`Not enough arguments: expected ${fewest} but got ${operands.length}`);
  if (operands.length > most)
    throw new UsageError(`Too many arguments: expected ${most} but got ${operands.length}`);
  return { operands, has: (flag) => given.has(flag), value: (flag) => given.get(flag) };
}

export function parseCount(text: string, what: string, minimum: number): number {
  if (/^\d+$/.test(text) && Number(text) >= minimum) return Number(text);
  throw new UsageError(`Illegal ${what} "${text}": give a whole number of at least ${minimum}`);
}
