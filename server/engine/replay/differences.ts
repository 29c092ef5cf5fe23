import type { Difference, Excerpt } from "../../../shared/replay.ts";

const KEPT = 20;
const LINES_IN_DIFFERENCE = 5;
/** Doubles added in another order differ in their last digits. */
const TOLERANCE = 1e-9;
const NUMBER = /(-?\d+(?:\.\d+)?(?:e[+-]?\d+)?)/i;

/** The keys whose lines differ between two outputs, whatever the order of the lines. */
export function differences(
  expected: readonly string[],
  actual: readonly string[],
  separator: string,
): Excerpt<Difference> {
  const byKey = new Map<string, { expected: string[]; actual: string[] }>();
  const sides = { expected, actual };
  for (const side of ["expected", "actual"] as const) {
    for (const line of sides[side].toSorted()) {
      const key = line.includes(separator) ? line.slice(0, line.indexOf(separator)) : "";
      if (!byKey.has(key)) byKey.set(key, { expected: [], actual: [] });
      byKey.get(key)![side].push(line);
    }
  }
  const found = [...byKey].flatMap(([key, lines]) => {
    const [left, right] = [
      without(lines.expected, lines.actual),
      without(lines.actual, lines.expected),
    ];
    if (left.length === right.length && left.every((line, index) => isClose(line, right[index])))
      return [];
    return [
      {
        key,
        expected: left.slice(0, LINES_IN_DIFFERENCE),
        actual: right.slice(0, LINES_IN_DIFFERENCE),
      },
    ];
  });
  return { items: found.slice(0, KEPT), total: found.length };
}

function without(lines: readonly string[], others: readonly string[]): string[] {
  const spare = new Map<string, number>();
  for (const line of others) spare.set(line, (spare.get(line) ?? 0) + 1);
  return lines.filter((line) => spare.set(line, (spare.get(line) ?? 0) - 1).get(line)! < 0);
}

/** Whether two lines are the same but for the last digits of their fractions. */
export function isClose(first: string, second: string): boolean {
  const [left, right] = [first.split(NUMBER), second.split(NUMBER)];
  return (
    left.length === right.length &&
    left.every(
      (piece, index) =>
        piece === right[index] || (index % 2 === 1 && isRounding(piece, right[index])),
    )
  );
}

/** Whole numbers must be equal. */
function isRounding(first: string, second: string): boolean {
  if (!/[.e]/i.test(first + second)) return false;
  const [left, right] = [Number(first), Number(second)];
  return Math.abs(left - right) <= TOLERANCE * Math.max(Math.abs(left), Math.abs(right), 1e-3);
}
