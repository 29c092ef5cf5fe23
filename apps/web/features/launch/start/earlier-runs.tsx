import { Text, TextInput } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { History, Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { JobList } from "../../../../../shared/job-list.ts";
import { hasProgram } from "../../../../../shared/report/job-report.ts";
import { getJson, withQuery } from "../../../lib/http.ts";
import { launchLink } from "../../../lib/links.ts";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { MAX_ROWS, StartRow, type ListProps } from "./start-row.tsx";
import classes from "./start.module.css";

export function EarlierRuns({ inputs }: ListProps): ReactNode {
  const [search, setSearch] = useState("");
  const url = withQuery("/api/jobs", { search: search || undefined, limit: 10 * MAX_ROWS });
  const query = useQuery({
    queryKey: ["jobs", "to start from", url],
    queryFn: async ({ signal }) => (await getJson<JobList>(url, signal)).jobs.filter(hasProgram),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <TextInput
        aria-label="Search earlier runs"
        placeholder="Name, id or path"
        leftSection={<Search size={15} />}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <QueryView query={query}>
        {(jobs) =>
          jobs.length === 0 ? (
            <Empty icon={History} title={search ? "No run matches" : "No job has run here yet"}>
              {search ? "Try fewer words." : "Launch an example, and it will be here to build on."}
            </Empty>
          ) : (
            <ul aria-label="Earlier runs" className={classes.rows}>
              {jobs.slice(0, MAX_ROWS).map(({ id, name, state, output, submitTime }) => (
                <StartRow
                  key={id}
                  to={launchLink({ from: id, inputs })}
                  name={name}
                  time={submitTime}
                >
                  {state === "SUCCEEDED" ? (
                    output
                  ) : (
                    <Text span inherit c={state === "FAILED" ? "red" : undefined}>
                      {state.toLowerCase()}
                    </Text>
                  )}
                </StartRow>
              ))}
            </ul>
          )
        }
      </QueryView>
    </>
  );
}
