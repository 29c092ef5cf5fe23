import { SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import { formatNumber, formatTime } from "../../../lib/format.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import { Panel } from "../../../ui/page.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { useJobWindow, type JobWindow } from "../api/job-list.ts";
import { SearchBox } from "../report/search-box.tsx";
import { StateBadge } from "../state-badge.tsx";
import type { Side } from "./side-mark.tsx";
import classes from "./compare.module.css";

const SHOWN = 30;

interface RunChooserProps {
  readonly side: Side;
  /** The run that is already chosen. */
  readonly other?: string;
  readonly linkTo: (id: string) => string;
}

export function RunChooser({ side, other, linkTo }: RunChooserProps): ReactNode {
  const [search] = useUrlState("q");
  const query = useJobWindow({ search: search || undefined }, 0);
  const list = ({ jobs }: JobWindow): ReactNode => {
    const choices = jobs.filter(({ id }) => id !== other);
    if (choices.length === 0) {
      return (
        <Empty icon={SearchX} title={search ? "No job matches" : "There is no run to choose"}>
          {search ? "Try part of a name, an id or a path." : "Run a job, or import one."}
        </Empty>
      );
    }
    return (
      <ul aria-label="Runs" className={classes.choices}>
        {choices.slice(0, SHOWN).map((job) => (
          <li key={job.id}>
            <Link to={linkTo(job.id)}>
              <div>
                <strong>{job.name || "Unnamed job"}</strong>{" "}
                <small>
                  {job.id} · {formatTime(job.submitTime, "seconds")}
                </small>
              </div>
              <small data-wide>{job.output}</small>
              <StateBadge state={job.state} />
            </Link>
          </li>
        ))}
        {choices.length > SHOWN && (
          <li className={classes.note}>
            These are the newest {formatNumber(SHOWN)}. Search for an older one.
          </li>
        )}
      </ul>
    );
  };
  return (
    <Panel
      flush
      title={`Choose run ${side.toUpperCase()}`}
      actions={<SearchBox label="Search the jobs" />}
    >
      <QueryView query={query}>{list}</QueryView>
    </Panel>
  );
}
