import type { OutputComparison } from "../../../../../shared/output-comparison.ts";
import { formatCount, formatNumber } from "../../../lib/format.ts";

const QUOTED_LENGTH = 80;

export function verdictOf(comparison: OutputComparison): string {
  const { read, unmatchedRows, differingKeys, roundingKeys, differences } = comparison;
  if (differingKeys === 0) {
    if (cautionsOf(comparison).length > 0) return "No row differs in the part that was compared.";
    return `Both runs wrote the same ${formatCount(read.a.rows, "row")}, in whatever order.`;
  }
  const share = (side: "a" | "b"): string =>
    `${formatNumber(unmatchedRows[side])} of ${side.toUpperCase()}’s ${formatCount(read[side].rows, "row")}`;
  const isPart = comparison.stoppedAt !== undefined;
  return [
    `${isPart ? "At least " : ""}${formatCount(differingKeys, "key differs", "keys differ")}: ${share("a")}, and ${share("b")}.`,
    roundingKeys > 0 && `For ${formatCount(roundingKeys, "key")} it is only rounding.`,
    differences.length < differingKeys && `The first ${differences.length} are shown.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Each way in which the comparison falls short of both whole outputs. */
export function cautionsOf({ read, stoppedAt }: OutputComparison): string[] {
  const ofSides = Object.entries(read).flatMap(([side, { rows, isWhole, missingFiles }]) => [
    missingFiles > 0 &&
      `This leaves out ${formatCount(missingFiles, "file")} of run ${side.toUpperCase()}, moved, changed or deleted since it ended.`,
    !isWhole &&
      `Run ${side.toUpperCase()}’s output is too large: only its first ${formatCount(rows, "row")} were read. A row that it seems to lack may come later.`,
  ]);
  const stop =
    stoppedAt !== undefined &&
    `There are too many differences to count. This covers the rows that sort, as text, before “${stoppedAt.slice(0, QUOTED_LENGTH)}”.`;
  return [...ofSides, stop].filter((caution) => caution !== false);
}
