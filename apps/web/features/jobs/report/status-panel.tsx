import type { ReactNode } from "react";
import { counterValue, INPUT_FORMAT_GROUP } from "../../../../../shared/counters.ts";
import type { TaskType } from "../../../../../shared/job-ids.ts";
import { isFinal } from "../../../../../shared/report/job-report.ts";
import { formatBytes, formatCount, formatNumber, formatPercent } from "../../../lib/format.ts";
import { Facts, Panel } from "../../../ui/page.tsx";
import { Meter } from "../meter.tsx";
import { PHASE_COLORS } from "../timeline/colors.ts";
import { PathLink, useJob, ViewLink } from "./job-context.tsx";
import classes from "./report.module.css";

const INPUTS_SHOWN = 3;

export function StatusPanel(): ReactNode {
  const { report, totals } = useJob();
  const { inputs, output, state } = report;
  const bytesRead = counterValue(totals.total, INPUT_FORMAT_GROUP, "BYTES_READ");
  const seconds = (report.updateTime - report.submitTime) / 1000;
  const showsRate = (state === "RUNNING" || state === "SUCCEEDED") && bytesRead && seconds > 0;
  const unwritten = isFinal(state) ? `${output} (not written)` : output;
  return (
    <Panel>
      <div className={classes.status}>
        <Stage
          type="MAP"
          done={report.mapsCompleted}
          all={report.maps}
          progress={report.mapProgress}
        />
        <Stage
          type="REDUCE"
          done={report.reducesCompleted}
          all={report.reduces}
          progress={report.reduceProgress}
        />
        <Facts
          items={[
            ["Input", inputs.length > 0 && <Inputs paths={inputs} />],
            ["Output", output && (state === "SUCCEEDED" ? <PathLink path={output} /> : unwritten)],
            ["Throughput", !!showsRate && `${formatBytes(bytesRead / seconds)}/s`],
            ["Queue", report.queue !== "default" && report.queue],
          ]}
        />
      </div>
    </Panel>
  );
}

function Inputs({ paths }: { readonly paths: readonly string[] }): ReactNode {
  return (
    <>
      {paths.slice(0, INPUTS_SHOWN).map((path, index) => (
        <div key={index}>
          {/* A glob leads to the folder in which it starts to match. */}
          <PathLink path={path.replace(/\/[^/]*(?<!\\)[*?[{].*/s, "/").replace(/\\(.)/g, "$1")}>
            {path}
          </PathLink>
        </div>
      ))}
      {paths.length > INPUTS_SHOWN && `and ${formatNumber(paths.length - INPUTS_SHOWN)} more`}
    </>
  );
}

interface StageProps {
  readonly type: TaskType;
  readonly done: number;
  readonly all: number;
  readonly progress: number;
}

function Stage({ type, done, all, progress }: StageProps): ReactNode {
  const { report } = useJob();
  const label = type === "MAP" ? "Map" : "Reduce";
  const attempts = report.tasks.flatMap((task) => (task.type === type ? task.attempts : []));
  const count = (state: string): number => attempts.filter((one) => one.state === state).length;
  const [running, failed] = [count("RUNNING"), count("FAILED")];
  const none = type === "MAP" ? "No tasks: there was no input" : "None: this job is map-only";
  return (
    <div className={classes.stage}>
      <div>
        <strong>{label}</strong>
        {all > 0 && formatPercent(progress)}
      </div>
      <Meter
        label={`${label} progress`}
        value={all > 0 ? progress : 0}
        color={PHASE_COLORS[type]}
      />
      <small>
        {all === 0 && (report.startTime === undefined ? "Not started" : none)}
        {all > 0 && `${formatNumber(Math.min(done, all))} of ${formatCount(all, "task")} done`}
        {running > 0 && `, ${formatNumber(running)} running`}
        {failed > 0 && (
          <>
            {", "}
            <ViewLink to={{ tab: "tasks", type: label[0].toLowerCase(), state: "FAILED" }}>
              {formatCount(failed, "failed attempt")}
            </ViewLink>
          </>
        )}
      </small>
    </div>
  );
}
