import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { hasProgram } from "../../../../../shared/report/job-report.ts";
import { CounterSpread } from "../counters/counter-spread.tsx";
import { CountersTab } from "../counters/counters-tab.tsx";
import { FollowDrawer } from "../follow/follow-drawer.tsx";
import { TaskDrawer } from "../tasks/task-drawer.tsx";
import { TasksTab } from "../tasks/tasks-tab.tsx";
import { TimelineTab } from "../timeline/timeline-panel.tsx";
import { ConfigurationTab } from "./configuration-tab.tsx";
import { useJob } from "./job-context.tsx";
import { Overview } from "./overview.tsx";
import { SourceTab } from "./source-tab.tsx";
import classes from "./report.module.css";

const TABS = [
  { id: "overview", label: "Overview", View: Overview },
  { id: "counters", label: "Counters", View: CountersTab },
  { id: "tasks", label: "Tasks", View: TasksTab },
  { id: "timeline", label: "Timeline", View: TimelineTab },
  { id: "configuration", label: "Configuration", View: ConfigurationTab },
  { id: "source", label: "Source", View: SourceTab },
];

export function JobTabs(): ReactNode {
  const { report, shows } = useJob();
  const [params] = useSearchParams();
  const hasSource = shows.includes("source") && hasProgram(report);
  const tabs = TABS.filter(({ id }) => id !== "source" || hasSource);
  const current = tabs.find(({ id }) => id === params.get("tab")) ?? tabs[0];
  return (
    <>
      <nav aria-label="Report" className={classes.tabs}>
        {tabs.map(({ id, label }, index) => (
          <Link
            key={id}
            to={{ search: index > 0 ? `?tab=${id}` : "" }}
            aria-current={id === current.id ? "page" : undefined}
          >
            {label}
          </Link>
        ))}
      </nav>
      <current.View />
      <CounterSpread />
      <TaskDrawer />
      <FollowDrawer />
    </>
  );
}
