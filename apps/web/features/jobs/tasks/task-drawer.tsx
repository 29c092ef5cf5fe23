import { Drawer, SegmentedControl, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useSearchParams } from "react-router";
import { TASK_GROUP } from "../../../../../shared/counters.ts";
import type { InputSlice } from "../../../../../shared/job-events.ts";
import { countedAttempt, type AttemptReport } from "../../../../../shared/report/job-report.ts";
import { phaseSpans } from "../../../../../shared/report/phases.ts";
import { formatBytes, formatDuration, formatNumber, formatTime } from "../../../lib/format.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { DiagnosticView } from "../../../ui/diagnostic-view.tsx";
import { Facts, Panel, type Fact } from "../../../ui/page.tsx";
import { QueryView } from "../../../ui/states.tsx";
import { useLogs } from "../api/job-parts.ts";
import { CounterTable } from "../counters/counter-table.tsx";
import { isAtHand, PathLink, useJob } from "../report/job-context.tsx";
import { STATE_LABELS, StateBadge } from "../state-badge.tsx";
import { PHASE_LABELS } from "../timeline/colors.ts";

/** The task that the address names, over whichever view is open. */
export function TaskDrawer(): ReactNode {
  const { report } = useJob();
  const [params] = useSearchParams();
  const setParams = useSetUrlParams();
  const id = params.get("task");
  if (!id) return null;
  const task = report.tasks.find((candidate) => candidate.id === id);
  const attempts = task?.attempts ?? [];
  const attempt =
    attempts.find((one) => one.id === params.get("attempt")) ??
    (task && countedAttempt(task)) ??
    attempts.at(-1);
  return (
    <Drawer
      opened

      size={720}
      title={id}
      onClose={() => setParams({ task: undefined, attempt: undefined })}
    >
      <Stack gap="lg">
        {attempts.length > 1 && (
          <SegmentedControl
            aria-label="Attempt"
            size="xs"
            value={attempt?.id}
            onChange={(chosen) => setParams({ attempt: chosen })}
            data={attempts.map((one) => ({
              value: one.id,
              label: `#${one.id.split("_").at(-1)} ${STATE_LABELS[one.state]}`,
            }))}
          />
        )}
        {attempt ? (
          <Attempt attempt={attempt} />
        ) : (
          <Text c="dimmed">
            {task ? "No attempt at this task began." : "This job has no such task."}
          </Text>
        )}
      </Stack>
    </Drawer>
  );
}

function Attempt({ attempt }: { readonly attempt: AttemptReport }): ReactNode {
  const job = useJob();
  const { report, shows } = job;
  const spans = phaseSpans(attempt);
  const phases = spans.map(({ phase, start, end }): Fact => [
    PHASE_LABELS[phase],
    formatDuration(end - start),
  ]);
  return (
    <>
      <Facts
        items={[
          ["State", <StateBadge key="state" state={attempt.state} />],
          ["Started", formatTime(attempt.startTime, "seconds")],
          ["Duration", formatDuration(attempt.updateTime - attempt.startTime)],
          ...(spans.length > 1 ? phases : []),
          ["Node", attempt.node],
          ["Status", attempt.status],
          ["Input", attempt.input?.map((slice, index) => <Slice key={index} slice={slice} />)],
        ]}
      />
      {attempt.diagnostic && (
        <DiagnosticView hasLinks={isAtHand(job)} diagnostic={attempt.diagnostic} />
      )}
      {shows.includes("logs") && !report.importedFrom && <Logs attempt={attempt} />}
      <Panel flush>
        <CounterTable totals={{ total: attempt.counters }} leadingGroup={TASK_GROUP} />
      </Panel>
    </>
  );
}

function Slice({ slice: { path, start, length } }: { readonly slice: InputSlice }): ReactNode {
  return (
    <div>
      <PathLink path={path} offset={start || undefined} />, {formatBytes(length)}
      {start > 0 && ` from offset ${formatNumber(start)}`}
    </div>
  );
}

function Logs({ attempt }: { readonly attempt: AttemptReport }): ReactNode {
  const query = useLogs(useJob().base, attempt);
  return (
    <QueryView query={query}>
      {(logs) => {
        const printed = (["stdout", "stderr"] as const).filter((name) => logs[name]);
        if (printed.length === 0) {
          return (
            <Text size="sm" c="dimmed">
              This attempt has printed nothing to stdout or stderr.
            </Text>
          );
        }
        return printed.map((name) => (
          <Stack key={name} gap={4}>
            <Title order={3}>{name}</Title>
            <CodeBlock label={name}>{logs[name]}</CodeBlock>
          </Stack>
        ));
      }}
    </QueryView>
  );
}
