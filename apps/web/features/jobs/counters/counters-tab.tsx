import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { Panel } from "../../../ui/page.tsx";
import { useJob } from "../report/job-context.tsx";
import { SearchBox, useSearch } from "../report/search-box.tsx";
import { CounterTable } from "./counter-table.tsx";

export function CountersTab(): ReactNode {
  const { report, totals } = useJob();
  const matches = useSearch();
  return (
    <>
      <Group gap="xs" justify="space-between">
        <SearchBox label="Search the counters" />
        {report.tasks.length > 0 && (
          <Text size="xs" c="dimmed">
            Choose a counter to see how it is spread across the tasks.
          </Text>
        )}
      </Group>
      <Panel flush>
        <CounterTable totals={totals} matches={matches} hasLinks showsMeanings />
      </Panel>
    </>
  );
}
