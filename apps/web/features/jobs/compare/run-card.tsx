import { Button } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatTime } from "../../../lib/format.ts";
import { jobLink } from "../../../lib/links.ts";
import { useReport } from "../api/report.ts";
import { StateBadge } from "../state-badge.tsx";
import { SideMark, type Side } from "./side-mark.tsx";
import classes from "./compare.module.css";

interface RunCardProps {
  readonly side: Side;
  readonly id?: string;
  readonly changeLink: string;
}

export function RunCard({ side, id, changeLink }: RunCardProps): ReactNode {
  const label = `Run ${side.toUpperCase()}`;
  return (
    <section aria-label={label} className={classes.card} data-empty={!id || undefined}>
      <SideMark side={side} />
      {id ? <About id={id} /> : <div>Not chosen yet</div>}
      {id && (
        <Button component={Link} to={changeLink} size="xs" variant="default">
          Change
        </Button>
      )}
    </section>
  );
}

function About({ id }: { readonly id: string }): ReactNode {
  const job = useReport({ kind: "job", key: id }).data;
  return (
    <div>
      {job && (
        <p>
          <Link to={jobLink(id)}>{job.name || "Unnamed job"}</Link>
          <StateBadge state={job.state} />
        </p>
      )}
      <small>
        <span>{id}</span> <span>{job && formatTime(job.submitTime, "seconds")}</span>
      </small>
    </div>
  );
}
