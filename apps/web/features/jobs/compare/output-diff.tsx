import { Loader } from "@mantine/core";
import { diffArrays } from "diff";
import { Waypoints } from "lucide-react";
import type { ReactNode } from "react";
import type { KeyDifference, OutputComparison } from "../../../../../shared/output-comparison.ts";
import { type JobSummary, isFinal } from "../../../../../shared/report/job-report.ts";
import { formatCount, formatNumber } from "../../../lib/format.ts";
import { FollowLink } from "../../../ui/follow-link.tsx";
import { Panel } from "../../../ui/page.tsx";
import { Notice, QueryView } from "../../../ui/states.tsx";
import { useOutputComparison, type Run, type RunsProps } from "./api.ts";
import { cautionsOf, verdictOf } from "./output-verdict.ts";
import { SideHeadings, SIDES, type Side } from "./side-mark.tsx";
import classes from "./compare.module.css";

export function OutputDiff({ runs }: RunsProps): ReactNode {
  const reasons = SIDES.flatMap((side) => whyNoOutput(side, runs[side]) ?? []);
  return (
    <Panel title="Output" flush>
      {reasons.length > 0 ? (
        <p className={classes.note}>{reasons.join(" ")}</p>
      ) : (
        <Rows runs={runs} />
      )}
    </Panel>
  );
}

function whyNoOutput(side: Side, { report }: Run): string | undefined {
  const run = `Run ${side.toUpperCase()}`;
  if (report.importedFrom) return `${run} was imported, so its output is not here.`;
  if (!isFinal(report.state)) return `${run} has not ended yet.`;
  return report.state === "SUCCEEDED" ? undefined : `${run} did not succeed, and left no output.`;
}

function Rows({ runs }: RunsProps): ReactNode {
  const query = useOutputComparison(runs.a.report.id, runs.b.report.id);
  if (query.isPending) {
    return (
      <output className={classes.waiting}>
        <Loader size="xs" /> Reading both outputs…
      </output>
    );
  }
  const show = (comparison: OutputComparison): ReactNode => (
    <>
      <div className={classes.verdict}>
        <p>
          <strong>{verdictOf(comparison)}</strong>
          {comparison.differences.length > 0 && (
            <small>
              <Waypoints size={13} /> Follow this key: see where a row came from
            </small>
          )}
        </p>
        {cautionsOf(comparison).map((caution) => (
          <Notice key={caution} tone="warning">
            {caution}
          </Notice>
        ))}
      </div>
      {comparison.differences.length > 0 && (
        <div className={classes.scroller}>
          <table aria-label="Rows that differ" className={classes.rows}>
            <thead>
              <tr>
                <SideHeadings prefix="Only in " />
              </tr>
            </thead>
            <tbody>
              {comparison.differences.map((difference, index) => (
                <tr key={index}>
                  {SIDES.map((side) => (
                    <Cell key={side} side={side} job={runs[side].report} of={difference} />
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </div>
      )}
    </>
  );
  return <QueryView query={query}>{show}</QueryView>;
}

interface CellProps {
  readonly side: Side;
  readonly job: JobSummary;
  readonly of: KeyDifference;
}

function Cell({ side, job, of: { rows, moreRows, isRounding } }: CellProps): ReactNode {
  const others = rows[side === "a" ? "b" : "a"];
  return (
    <td data-side={side}>
      {rows[side].length === 0 && <small>–</small>}
      {rows[side].map(({ text, isCut, file, times }, index) => (
        <div key={index}>
          <code>
            {marked(text, others.at(index)?.text)}
            {isCut && "…"}
          </code>
          {times > 1 && <small>× {formatNumber(times)}</small>}
          {isRounding && <small>rounding</small>}
          {!isCut && !job.cluster && <FollowLink job={job.id} text={text} file={file} />}
        </div>
      ))}
      {moreRows[side] > 0 && <small>and {formatCount(moreRows[side], "more row")}</small>}
    </td>
  );
}

/** Marks the fields that the row across from this one has not. */
function marked(text: string, across: string = ""): ReactNode {
  if (!text) return <i>an empty line</i>;
  const fieldsOf = (row: string): string[] => row.split(/([\t,]+)/);
  return diffArrays(fieldsOf(across), fieldsOf(text))
    .filter(({ removed }) => !removed)
    .map(({ added, value }, index) =>
      added ? <mark key={index}>{value.join("")}</mark> : value.join(""),
    );
}
