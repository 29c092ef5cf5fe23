import { useMemo, type ReactNode } from "react";
import { hasProgram } from "../../../../../shared/report/job-report.ts";
import { Panel } from "../../../ui/page.tsx";
import { ScrollRegion } from "../../../ui/scroll-region.tsx";
import type { RunsProps } from "./api.ts";
import { SIDES } from "./side-mark.tsx";
import { changedFiles, type ChangedFile } from "./source-changes.ts";
import classes from "./compare.module.css";

export function SourceDiff({ runs }: RunsProps): ReactNode {
  const [a, b] = SIDES.map((side) => runs[side].details.sources);
  const files = useMemo(() => changedFiles(a, b), [a, b]);
  let note = files.length === 0 ? "The same in both runs." : undefined;
  if (a.length + b.length === 0) note = "Neither run has source files.";
  if (SIDES.some((side) => !hasProgram(runs[side].report))) {
    note = "A run that was not launched here comes without its source.";
  }
  return (
    <Panel title="Source" flush>
      {note ? (
        <p className={classes.note}>{note}</p>
      ) : (
        files.map((file) => <FileDiff key={file.name} file={file} />)
      )}
    </Panel>
  );
}

function FileDiff({ file: { name, hunks } }: { readonly file: ChangedFile }): ReactNode {
  return (
    <ScrollRegion label={`Changes in ${name}`} className={classes.source}>
      <h3>{name}</h3>
      {hunks.length === 0 && <p className={classes.note}>Too much has changed to match it up.</p>}
      <table>
        {hunks.map((lines, hunk) => (
          <tbody key={hunk}>
            {lines.map(({ side, numbers, text }, index) => (
              <tr key={index} data-side={side}>
                <td>{numbers.a}</td>
                <td>{numbers.b}</td>
                <td>{side?.toUpperCase()}</td>
                <td>{text}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </ScrollRegion>
  );
}
