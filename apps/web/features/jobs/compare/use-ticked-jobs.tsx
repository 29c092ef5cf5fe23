import { Checkbox, VisuallyHidden } from "@mantine/core";
import { useState } from "react";
import type { JobSummary } from "../../../../../shared/report/job-report.ts";
import type { Column } from "../../../ui/virtual-table.tsx";
import classes from "./tick.module.css";

interface TickedJobs {
  /** The earlier run, once there are two. */
  readonly a?: string;
  readonly b?: string;
  readonly column: Column<JobSummary>;
}

/** A column of tick boxes for a list of jobs. A third tick takes the place of the first. */
export function useTickedJobs(): TickedJobs {
  const [ticked, setTicked] = useState<readonly JobSummary[]>([]);
  const [b, a] = ticked.toSorted((first, second) => second.submitTime - first.submitTime);
  const column: Column<JobSummary> = {
    id: "compare",
    header: <VisuallyHidden>Compare</VisuallyHidden>,
    width: 40,
    cell(job) {
      const others = ticked.filter(({ id }) => id !== job.id);
      const isTicked = others.length < ticked.length;
      return (
        // oxlint-disable-next-line jsx-a11y/label-has-associated-control -- Checkbox is an input.
        <label className={classes.tick}>
          <Checkbox
            size="xs"
            aria-label={`Compare ${job.id}`}
            checked={isTicked}
            onChange={() => setTicked(isTicked ? others : [...others.slice(-1), job])}
          />
        </label>
      );
    },
  };
  return { a: a?.id, b: b?.id, column };
}
