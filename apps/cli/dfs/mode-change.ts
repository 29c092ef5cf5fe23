import { STICKY_BIT } from "../../../shared/permissions.ts";
import { UsageError } from "./command.ts";

const WHO: Readonly<Record<string, number>> = { u: 0o700, g: 0o070, o: 0o007, a: 0o777 };
const WHAT: Readonly<Record<string, number>> = { r: 0o444, w: 0o222, x: 0o111 };

type ModeChange = (mode: number, isFolder: boolean) => number;

/** An octal mode, or clauses such as `u+x,go-w` or `+t`. */
export function parseModeChange(text: string): ModeChange {
  if (/^\+?[01]?[0-7]{3}$/.test(text)) return () => parseInt(text, 8);
  const changes = text.split(",").map((clause): ModeChange => {
    const [, who, operator, what] = /^([ugoa]*)([+=-])([rwxXt]*)$/.exec(clause.trim()) ?? [];
    if (!operator || (!what && operator !== "="))
      throw new UsageError(`chmod : mode '${text}' does not match the expected pattern.`);
    const scope = bitsOf(who || "a", WHO);
    return (mode, isFolder) => {
      const letters = what.replace("X", isFolder || mode & WHAT.x ? "x" : "");
      const bits = (bitsOf(letters, WHAT) & scope) | (what.includes("t") ? STICKY_BIT : 0);
      if (operator === "-") return mode & ~bits;
      return (operator === "=" ? mode & ~scope : mode) | bits;
    };
  });
  return (mode, isFolder) => changes.reduce((changed, change) => change(changed, isFolder), mode);
}

function bitsOf(letters: string, meanings: Readonly<Record<string, number>>): number {
  return Array.from(letters).reduce((bits, letter) => bits | (meanings[letter] ?? 0), 0);
}
