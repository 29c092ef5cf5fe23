import { Button } from "@mantine/core";
import { History, Play, SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { isFinal, type JobSummary } from "../../../../../shared/report/job-report.ts";
import { formatCount } from "../../../lib/format.ts";
import { jobLink, launchLink } from "../../../lib/links.ts";
import { useSetUrlParams, useUrlState } from "../../../lib/use-url-state.ts";
import { Page, Panel } from "../../../ui/page.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { VirtualTable } from "../../../ui/virtual-table.tsx";
import { useJobWindow, useRunningJobs, windowOffset, type JobWindow } from "../api/job-list.ts";
import { CompareButton } from "../compare/compare-button.tsx";
import { useTickedJobs } from "../compare/use-ticked-jobs.tsx";
import { ImportButton } from "../import/import-button.tsx";
import { AllLinksButton } from "../share/all-links-button.tsx";
import { JOB_COLUMNS } from "./job-columns.tsx";
import { JobFilters, useJobFilter } from "./job-filters.tsx";

export function HistoryPage(): ReactNode {
  const navigate = useNavigate();
  const setParams = useSetUrlParams();
  const { filter, isFiltered, clear } = useJobFilter();
  const [sort] = useUrlState("sort", "submitted");
  const [order] = useUrlState("order", "desc");
  const [offset, setOffset] = useState(0);
  const query = useJobWindow({ ...filter, sort, order }, offset);
  const running = useRunningJobs();
  const ticked = useTickedJobs();

  const launch = (
    <Button component={Link} to={launchLink()} leftSection={<Play size={15} />}>
      Launch a job
    </Button>
  );
  const nothing = isFiltered ? (
    <Empty
      icon={SearchX}
      title="No job matches"
      action={
        <Button variant="default" onClick={clear}>
          Clear the filters
        </Button>
      }
    />
  ) : (
    <Empty icon={History} title="No jobs yet" action={launch}>
      Each job that runs here gets a report. You can also import Hadoop’s own .jhist files.
    </Empty>
  );
  const rowAt = (loaded: JobWindow, index: number): JobSummary | undefined => {
    const job: JobSummary | undefined = loaded.jobs[index - loaded.offset];
    return (job && !isFinal(job.state) && running.find(({ id }) => id === job.id)) || job;
  };

  return (
    <Page
      fill
      title="Jobs"
      description={
        query.data ? formatCount(query.data.total, isFiltered ? "matching job" : "job") : "\u00a0"
      }
      actions={
        <>
          <CompareButton a={ticked.a} b={ticked.b} />
          <AllLinksButton />
          <ImportButton />
          {launch}
        </>
      }
    >
      <JobFilters />
      <Panel flush grow>
        <QueryView query={query}>
          {(jobs) =>
            jobs.total === 0 ? (
              nothing
            ) : (
              <VirtualTable
                label="Jobs"
                columns={[ticked.column, ...JOB_COLUMNS]}
                count={jobs.total}
                rowHeight={50}
                rowAt={(index) => rowAt(jobs, index)}
                onRangeChange={(first) => setOffset(windowOffset(first))}
                sort={{ by: sort, descending: order === "desc" }}
                onSort={({ by, descending }) =>
                  setParams({ sort: by, order: descending ? "desc" : "asc" })
                }
                rowProps={({ id }) => ({
                  onClick: (event) => {
                    if (!(event.target as Element).closest("a, label")) void navigate(jobLink(id));
                  },
                })}
              />
            )
          }
        </QueryView>
      </Panel>
    </Page>
  );
}
