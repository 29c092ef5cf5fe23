import { Modal, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { counterValue } from "../../../../../shared/counters.ts";
import { shortId, type TaskType } from "../../../../../shared/job-ids.ts";
import { counterTable } from "../../../../../shared/report/counter-table.ts";
import { countedAttempt } from "../../../../../shared/report/job-report.ts";
import { formatCount, formatNumber, formatPercent } from "../../../lib/format.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";
import { Facts } from "../../../ui/page.tsx";
import { BarList } from "../report/bar-list.tsx";
import { useJob, ViewLink } from "../report/job-context.tsx";
import { PHASE_COLORS } from "../timeline/colors.ts";
import { StepChart } from "../timeline/step-chart.tsx";
import { OWN_MEANING } from "./counter-table.tsx";

const TASKS_LISTED = 10;
const CLOSED = { group: undefined, counter: undefined };

/** The counter that the address names, task by task: where skew shows. */
export function CounterSpread(): ReactNode {
  const { report, totals } = useJob();
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const [group, name] = [params.get("group"), params.get("counter")];
  if (group === null || name === null) return null;
  const row = counterTable(totals, report.displayNames)
    .find((candidate) => candidate.name === group)
    ?.counters.find((candidate) => candidate.name === name);
  return (
    <Modal opened onClose={() => setParams(CLOSED)} title={row?.displayName ?? name} size="lg">
      <Stack>
        <Text size="sm" c="dimmed">
          {row ? (row.meaning ?? OWN_MEANING) : "This job has no such counter."}
        </Text>
        <Spread type="MAP" group={group} name={name} />
        <Spread type="REDUCE" group={group} name={name} />
      </Stack>
    </Modal>
  );
}

function Spread({ type, group, name }: { type: TaskType; group: string; name: string }): ReactNode {
  const tasks = useJob().report.tasks.flatMap((task) => {
    const attempt = task.type === type && countedAttempt(task);
    return attempt ? [{ id: task.id, counted: counterValue(attempt.counters, group, name) }] : [];
  });
  if (tasks.every(({ counted }) => counted === undefined)) return null;
  const ranked = tasks
    .map(({ id, counted = 0 }) => ({ id, value: counted }))
    .sort((a, b) => b.value - a.value);
  const values = ranked.map(({ value }) => value);
  const middle = (values.length - 1) / 2;
  const median = (values[Math.floor(middle)] + values[Math.ceil(middle)]) / 2;
  const sum = values.reduce((total, value) => total + value, 0);
  const title = formatCount(values.length, type === "MAP" ? "map" : "reduce");
  return (
    <Stack component="section" gap="sm" aria-label={title}>
      <Title order={3}>{title}</Title>
      {values.length > 1 && (
        <Facts
          items={[
            ["Smallest", formatNumber(values.at(-1)!)],
            ["Median", formatNumber(median)],
            ["Largest", formatNumber(values[0])],
            ["Largest ÷ median", median > 0 && `${formatNumber(values[0] / median)}×`],
            ["Largest’s share", sum > 0 && formatPercent(values[0] / sum)],
          ]}
        />
      )}
      {values.length > TASKS_LISTED && (
        <StepChart
          label="Every task, from the largest to the smallest"
          values={values}
          color={PHASE_COLORS[type]}
        />
      )}
      <BarList
        label="The tasks with the most"
        color={PHASE_COLORS[type]}
        bars={ranked.slice(0, TASKS_LISTED).map(({ id, value }) => ({
          label: <ViewLink to={{ ...CLOSED, task: id }}>{shortId(id)}</ViewLink>,
          value,
          text: formatNumber(value),
        }))}
      />
    </Stack>
  );
}
