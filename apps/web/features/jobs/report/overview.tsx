import type { ReactNode } from "react";
import { TASK_GROUP } from "../../../../../shared/counters.ts";
import { Panel } from "../../../ui/page.tsx";
import { CounterTable } from "../counters/counter-table.tsx";
import { InsightsPanel } from "../insights/insights-panel.tsx";
import { TimelinePanel } from "../timeline/timeline-panel.tsx";
import { DataFlow } from "./data-flow.tsx";
import { FailurePanel } from "./failure.tsx";
import { useJob } from "./job-context.tsx";
import { OutputPanel } from "./output-panel.tsx";
import { StatusPanel } from "./status-panel.tsx";
import classes from "./report.module.css";

/** In order: why it failed, how far it got, what came out, and where the time went. */
export function Overview(): ReactNode {
  const { report, totals, shows } = useJob();
  const hasOutput =
    report.state === "SUCCEEDED" && !report.importedFrom && shows.includes("output");
  return (
    <>
      <FailurePanel />
      <StatusPanel />
      <InsightsPanel />
      <div className={classes.columns}>
        <div className={classes.column}>
          {hasOutput && <OutputPanel />}
          <DataFlow />
          {report.tasks.length > 0 && <TimelinePanel maxHeight={220} />}
        </div>
        <Panel title="Counters" flush>
          <CounterTable totals={totals} hasLinks leadingGroup={TASK_GROUP} />
        </Panel>
      </div>
    </>
  );
}
