import { MantineProvider } from "@mantine/core";
import { QueryClientProvider } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { renderToStaticMarkup } from "react-dom/server";
import { MemoryRouter } from "react-router";
import type { JobDetails } from "../../../../../shared/job-details.ts";
import { queryClient } from "../../../lib/query-client.ts";
import { Panel } from "../../../ui/page.tsx";
import { largestQuery, outputQuery } from "../api/job-parts.ts";
import { ConfigurationTable } from "../report/configuration-tab.tsx";
import { JobContext, type ShownJob } from "../report/job-context.tsx";
import { JobFrame } from "../report/job-frame.tsx";
import { Overview } from "../report/overview.tsx";
import { TASK_COLUMNS } from "../tasks/task-columns.tsx";
import classes from "../report/tables.module.css";

/** The report as one file, drawn by the page's own components. It has no script and loads nothing. */
export async function reportHtml(job: ShownJob, { configuration }: JobDetails): Promise<string> {
  if (job.shows.includes("output")) {
    await queryClient.fetchQuery(outputQuery(job.base));
    await queryClient.fetchQuery(largestQuery(job.base));
  }
  const styles = await Promise.all([...document.styleSheets].map(textOf));
  const page = renderToStaticMarkup(
    <html lang="en" data-mantine-color-scheme="light">
      <head>
        <meta charSet="utf-8" />
        <meta
          httpEquiv="Content-Security-Policy"
          content="default-src 'none'; style-src 'unsafe-inline'"
        />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{`${job.report.name} · ${job.report.id}`}</title>
        <style>{styles.join("\n").replace(/@font-face\s*\{[^}]*\}/g, "")}</style>
      </head>
      <body>
        <Providers job={job}>
          <JobFrame job={job.report}>
            <Overview />
            {job.report.tasks.length > 0 && <AllTasks job={job} />}
            {configuration.length > 0 && (
              <Panel title="Configuration" flush>
                <ConfigurationTable properties={configuration} />
              </Panel>
            )}
          </JobFrame>
        </Providers>
      </body>
    </html>,
  );
  return `<!doctype html>${page}`;
}

async function textOf({ href, ownerNode }: CSSStyleSheet): Promise<string> {
  return href ? (await fetch(href)).text() : (ownerNode?.textContent ?? "");
}

function Providers({ job, children }: { job: ShownJob; children: ReactNode }): ReactNode {
  return (
    <MantineProvider withCssVariables={false} withGlobalClasses={false}>
      <QueryClientProvider client={queryClient}>
        <MemoryRouter>
          <JobContext value={{ ...job, reader: "file" }}>
            <main>{children}</main>
          </JobContext>
        </MemoryRouter>
      </QueryClientProvider>
    </MantineProvider>
  );
}

function AllTasks({ job }: { readonly job: ShownJob }): ReactNode {
  const tasks = job.report.tasks.toSorted((a, b) => a.id.localeCompare(b.id));
  return (
    <Panel title="Tasks" flush>
      <div style={{ overflowX: "auto" }}>
        <table className={classes.table} style={{ whiteSpace: "nowrap" }}>
          <thead>
            <tr>
              {TASK_COLUMNS.map(({ id, header, align }) => (
                <th key={id} style={{ textAlign: align }}>
                  {header}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {tasks.map((task, index) => (
              <tr key={task.id}>
                {TASK_COLUMNS.map(({ id, cell, align }) => (
                  <td key={id} style={{ textAlign: align }}>
                    {cell(task, index)}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Panel>
  );
}
