import { HowdahError } from "./errors.ts";

/** A number of bytes as Hadoop's settings give it: `1048576`, `64m` or `1G`. */
export function parseSize(text: string): number {
  const [, digits, unit] = /^(\d+)([kmgt]?)$/i.exec(text.trim()) ?? [];
  if (digits === undefined) {
    throw new HowdahError(
      "illegalArgument",
      `"${text}" is not a size. Give bytes, or a number such as 64m.`,
    );
  }
  return Number(digits) * 1024 ** (unit ? 1 + "kmgt".indexOf(unit.toLowerCase()) : 0);
}
