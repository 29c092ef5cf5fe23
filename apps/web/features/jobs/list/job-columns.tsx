import type { ReactNode } from "react";
import { Link } from "react-router";
import { isFinal, type JobSummary } from "../../../../../shared/report/job-report.ts";
import { formatNumber, formatTime } from "../../../lib/format.ts";
import { explorerLink, jobLink } from "../../../lib/links.ts";
import { isOnCluster, placeUrl } from "../../../lib/place.ts";
import type { Column } from "../../../ui/virtual-table.tsx";
import { Elapsed } from "../elapsed.tsx";
import { Meter } from "../meter.tsx";
import { StateBadge } from "../state-badge.tsx";
import classes from "./list.module.css";

export const JOB_COLUMNS: readonly Column<JobSummary>[] = [
  {
    id: "name",
    header: "Job",
    sortable: true,
    cell: ({ id, name }) => (
      <Link to={jobLink(id)} className={classes.job} title={name}>
        <span>{name || "Unnamed job"}</span> <small>{id}</small>
      </Link>
    ),
  },
  {
    id: "state",
    header: "State",
    width: 124,
    sortable: true,
    cell: ({ state }) => <StateBadge state={state} />,
  },
  { id: "output", header: "Output", hideBelow: "lg", dimmed: true, cell: outputCell },
  {
    id: "user",
    header: "User",
    width: 110,
    sortable: true,
    hideBelow: "md",
    cell: (job) => job.user,
  },
  {
    id: "maps",
    header: "Maps",
    width: 116,
    align: "right",
    hideBelow: "md",
    cell: (job) => tasksCell(job, "Map", job.mapsCompleted, job.maps, job.mapProgress),
  },
  {
    id: "reduces",
    header: "Reduces",
    width: 100,
    align: "right",
    hideBelow: "md",
    cell: (job) => tasksCell(job, "Reduce", job.reducesCompleted, job.reduces, job.reduceProgress),
  },
  {
    id: "duration",
    header: "Duration",
    width: 108,
    align: "right",
    sortable: true,
    hideBelow: "sm",
    cell: (job) => <Elapsed start={job.submitTime} end={job.finishTime} />,
  },
  {
    id: "submitted",
    header: "Submitted",
    width: 170,
    align: "right",
    sortable: true,
    dimmed: true,
    hideBelow: "sm",
    cell: (job) => formatTime(job.submitTime, "seconds"),
  },
];

function outputCell({ output, state, importedFrom, cluster }: JobSummary): ReactNode {
  if (importedFrom) return "Imported";
  if (!output || state !== "SUCCEEDED") return output ?? (cluster && `On ${cluster}`);
  const [link, isHere] = [explorerLink(output), !!cluster === isOnCluster()];
  return (
    <Link
      to={isHere ? link : placeUrl(!!cluster, link)}
      reloadDocument={!isHere}
      className={classes.output}
      title={output}
    >
      {output}
    </Link>
  );
}

function tasksCell(
  job: JobSummary,
  type: string,
  done: number,
  all: number,
  progress: number,
): ReactNode {
  if (all === 0) return "–";
  if (job.state === "SUCCEEDED") return formatNumber(all);
  return (
    <>
      {formatNumber(done)} of {formatNumber(all)}
      {!isFinal(job.state) && <Meter label={`${type} progress`} value={progress} />}
    </>
  );
}
