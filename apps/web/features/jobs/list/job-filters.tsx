import { NativeSelect, TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import type { QueryParams } from "../../../lib/http.ts";
import { useTyped } from "../../../lib/use-typed.ts";
import { useSetUrlParams, useUrlState } from "../../../lib/use-url-state.ts";
import { useJobUsers } from "../api/job-list.ts";
import { STATE_LABELS } from "../state-badge.tsx";
import classes from "./list.module.css";

const FIELDS = ["q", "state", "user", "from", "to"] as const;

const STATES = [
  { value: "", label: "Any state" },
  { value: "NEW,RUNNING", label: STATE_LABELS.RUNNING },
  ...(["SUCCEEDED", "FAILED", "KILLED"] as const).map((value) => ({
    value,
    label: STATE_LABELS[value],
  })),
];

interface JobFilter {
  /** As `/api/jobs` takes it. */
  readonly filter: QueryParams;
  readonly isFiltered: boolean;
  readonly clear: () => void;
}

export function useJobFilter(): JobFilter {
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const [search, state, user, from, to] = FIELDS.map((name) => params.get(name) || undefined);
  return {
    filter: {
      search,
      state,
      user,
      from: localTime(from, "00:00"),
      to: localTime(to, "23:59:59.999"),
    },
    isFiltered: FIELDS.some((name) => params.get(name)),
    clear: () => setParams(Object.fromEntries(FIELDS.map((name) => [name, undefined]))),
  };
}

/** A year that is still being typed, such as 0202, is no bound yet. */
function localTime(day: string | undefined, time: string): number | undefined {
  const parsed = Date.parse(`${day}T${time}`);
  return parsed >= 0 ? parsed : undefined;
}

export function JobFilters(): ReactNode {
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const [search, setSearch] = useUrlState("q");
  const users = new Set([...useJobUsers(), params.get("user") ?? ""].filter(Boolean));
  const field = (name: (typeof FIELDS)[number]): object => ({
    value: params.get(name) ?? "",
    onChange: ({ target }: { target: { value: string } }) =>
      setParams({ [name]: target.value || undefined }),
  });
  return (
    <search className={classes.filters}>
      <TextInput
        type="search"
        aria-label="Search jobs"
        placeholder="Search by name, id, user or path"
        leftSection={<Search size={15} />}
        className={classes.search}
        {...useTyped(search, setSearch)}
      />
      <NativeSelect aria-label="State" data={STATES} {...field("state")} />
      <NativeSelect
        aria-label="User"
        data={[{ value: "", label: "Any user" }, ...users]}
        {...field("user")}
      />
      <TextInput
        type="date"
        aria-label="Submitted from"
        leftSection="From"
        leftSectionWidth={48}
        {...field("from")}
      />
      <TextInput type="date" aria-label="Submitted until" leftSection="To" {...field("to")} />
    </search>
  );
}
