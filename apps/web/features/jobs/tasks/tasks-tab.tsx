import { Group, NativeSelect, Text } from "@mantine/core";
import { ListX } from "lucide-react";
import { useMemo, type ReactNode } from "react";
import { formatCount } from "../../../lib/format.ts";
import { useSetUrlParams, useUrlState } from "../../../lib/use-url-state.ts";
import { Panel } from "../../../ui/page.tsx";
import { Empty } from "../../../ui/states.tsx";
import { VirtualTable } from "../../../ui/virtual-table.tsx";
import { useJob } from "../report/job-context.tsx";
import { TASK_COLUMNS } from "./task-columns.tsx";

const TYPES = [
  { value: "", label: "Maps and reduces" },
  { value: "m", label: "Maps" },
  { value: "r", label: "Reduces" },
];

const STATES = [
  { value: "", label: "Any state" },
  { value: "RUNNING", label: "Running" },
  { value: "SUCCEEDED", label: "Succeeded" },
  { value: "FAILED", label: "With a failed attempt" },
  { value: "KILLED", label: "With a killed attempt" },
];

export function TasksTab(): ReactNode {
  const { tasks } = useJob().report;
  const setParams = useSetUrlParams();
  const [type, setType] = useUrlState("type");
  const [state, setState] = useUrlState("state");
  const [by] = useUrlState("sort", "id");
  const descending = useUrlState("order")[0] === "desc";

  const rows = useMemo(() => {
    const sortValue = TASK_COLUMNS.find(({ id }) => id === by)?.sortValue ?? (() => 0);
    return tasks
      .filter(({ id }) => !type || id.includes(`_${type}_`))
      .filter((task) => !state || [task, ...task.attempts].some((one) => one.state === state))
      .map((task) => ({ task, key: sortValue(task) }))
      .sort((a, b) => (Number(a.key > b.key) - Number(a.key < b.key)) * (descending ? -1 : 1))
      .map(({ task }) => task);
  }, [tasks, type, state, by, descending]);

  return (
    <>
      <Group gap="xs">
        <NativeSelect
          aria-label="Task type"
          data={TYPES}
          value={type}
          onChange={({ target }) => setType(target.value)}
        />
        <NativeSelect
          aria-label="Task state"
          data={STATES}
          value={state}
          onChange={({ target }) => setState(target.value)}
        />
        <Text size="sm" c="dimmed" ml="auto" visibleFrom="xs">
          {formatCount(rows.length, "task")}
        </Text>
      </Group>
      <Panel flush>
        {rows.length === 0 ? (
          <Empty
            icon={ListX}
            title={tasks.length > 0 ? "No task matches" : "No task is on record"}
          />
        ) : (
          <VirtualTable
            label="Tasks"
            columns={TASK_COLUMNS}
            count={rows.length}
            rowAt={(index) => rows[index]}
            maxHeight="max(320px, 100dvh - 272px)"
            sort={{ by, descending }}
            onSort={(sort) =>
              setParams({ sort: sort.by, order: sort.descending ? "desc" : undefined })
            }
            rowProps={({ id }) => ({
              onClick: ({ target }) => (target as Element).closest("a") ?? setParams({ task: id }),
            })}
          />
        )}
      </Panel>
    </>
  );
}
