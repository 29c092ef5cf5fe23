import { Button, Menu, Text } from "@mantine/core";
import { Download } from "lucide-react";
import { use, type ReactNode } from "react";
import type { JobDetails } from "../../../../../shared/job-details.ts";
import { formatJobStatus } from "../../../../../shared/report/format.ts";
import type { JobReport } from "../../../../../shared/report/job-report.ts";
import { queryClient } from "../../../lib/query-client.ts";
import { saveContent } from "../../../lib/save.ts";
import { toastError } from "../../../ui/toast.tsx";
import { detailsQuery } from "../api/job-parts.ts";
import { JobContext, type ShownJob } from "../report/job-context.tsx";

interface Format {
  readonly label: string;
  readonly description: string;
  readonly extension: string;
  readonly write: (job: ShownJob, details: JobDetails) => string | Promise<string>;
}

const FORMATS: readonly Format[] = [
  {
    label: "HTML",
    description: "This report with its output and errors, in one file",
    extension: "html",
    write: async (job, details) => (await import("./html-export.tsx")).reportHtml(job, details),
  },
  {
    label: "CSV",
    description: "The counters, for a spreadsheet",
    extension: "csv",
    write: async ({ report }) => (await import("./text-exports.ts")).countersCsv(report),
  },
  {
    label: "JSON",
    description: "Counters, tasks, attempts and configuration",
    extension: "json",
    write: async ({ report }, details) =>
      (await import("./text-exports.ts")).reportJson(report, details),
  },
  {
    label: "Text",
    description: "As mapred job -status prints it",
    extension: "txt",
    write: ({ report }) => `${formatJobStatus(report, location.origin + location.pathname)}\n`,
  },
];

export function ExportMenu(): ReactNode {
  const job = use(JobContext);
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" leftSection={<Download size={15} />} disabled={!job}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {FORMATS.map((format) => (
          <Menu.Item key={format.label} onClick={() => void save(job!, format).catch(toastError)}>
            {format.label}
            <Text size="xs" c="dimmed">
              {format.description}
            </Text>
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

async function save(job: ShownJob, { write, extension }: Format): Promise<void> {
  const details = await queryClient.fetchQuery(detailsQuery(job.base));
  const text = await write({ ...job, report: withoutHotKeys(job.report) }, details);
  saveContent(text, `${job.report.id}.${extension}`);
}

/** Keys are input data, which nobody expects in a file of counters and times. */
function withoutHotKeys(report: JobReport): JobReport {
  const tasks = report.tasks.map((task) => ({
    ...task,
    attempts: task.attempts.map(({ hotKeys: _, ...attempt }) => attempt),
  }));
  return { ...report, tasks };
}
