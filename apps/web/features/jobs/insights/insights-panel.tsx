import { useQuery } from "@tanstack/react-query";
import { Lightbulb } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { counterValue, TASK_GROUP } from "../../../../../shared/counters.ts";
import { findInsights, settingsInCode } from "../../../../../shared/insights/index.ts";
import type { Insight } from "../../../../../shared/insights/insight.ts";
import { formatCount } from "../../../lib/format.ts";
import { Panel } from "../../../ui/page.tsx";
import { detailsQuery } from "../api/job-parts.ts";
import { BarList, type Bar } from "../report/bar-list.tsx";
import { useJob, ViewLink } from "../report/job-context.tsx";
import { FixSettings } from "./fix-settings.tsx";
import classes from "./insights.module.css";

/** What went wrong or cost time. A healthy job has no such panel. */
export function InsightsPanel(): ReactNode {
  const { report, base, reader } = useJob();
  const details = useQuery(detailsQuery(base)).data;
  const insights = useMemo(() => (details ? findInsights(report, details) : []), [report, details]);
  if (!details || insights.length === 0) return null;
  return (
    <Panel title="Insights" flush>
      <ul aria-label="Insights" className={classes.list}>
        {insights.map((insight) => (
          <li key={insight.kind}>
            <Lightbulb size={17} />
            <div>
              <h3>{insight.title}</h3>
              <p>
                {insight.evidence}{" "}
                {insight.taskId && reader !== "file" && (
                  <ViewLink to={{ task: insight.taskId }}>See the task</ViewLink>
                )}
              </p>
              <HotKeys insight={insight} />
            </div>
            <div className={classes.fix}>
              <h4>What to do</h4>
              <p>{insight.fix}</p>
              <FixSettings settings={insight.settings} inCode={settingsInCode(insight, details)} />
            </div>
          </li>
        ))}
      </ul>
    </Panel>
  );
}

function HotKeys({ insight: { hotKeys = [] } }: { readonly insight: Insight }): ReactNode {
  const total = counterValue(useJob().totals.total, TASK_GROUP, "REDUCE_INPUT_RECORDS") ?? 0;
  if (hotKeys.length === 0) return null;
  const bar = (label: ReactNode, value: number): Bar => ({
    label,
    value,
    text: formatCount(value, "record"),
  });
  const bars = hotKeys.map(({ key, records }) =>
    bar(key.trim() ? <code title={key}>{key}</code> : <em>a blank key</em>, records),
  );
  const rest = hotKeys.reduce((left, { records }) => left - records, total);
  return (
    <BarList
      label="Hot keys"
      color="var(--hd-chart-2)"
      bars={[...bars, bar(<em>all other keys</em>, rest)]}
    />
  );
}
