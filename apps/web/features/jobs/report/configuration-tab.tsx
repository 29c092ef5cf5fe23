import { Button, Group } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Download, SearchX, Settings2 } from "lucide-react";
import type { ReactNode } from "react";
import { ownValue } from "../../../../../shared/counters.ts";
import type { ConfProperty } from "../../../../../shared/job-details.ts";
import { JOB_PROPERTIES, type JobProperty } from "../../../../../shared/job-properties.ts";
import { serverUrl } from "../../../lib/server-url.ts";
import { Panel } from "../../../ui/page.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { detailsQuery } from "../api/job-parts.ts";
import { useJob } from "./job-context.tsx";
import { SearchBox, useSearch } from "./search-box.tsx";
import classes from "./tables.module.css";

export function ConfigurationTab(): ReactNode {
  const { base } = useJob();
  const query = useQuery(detailsQuery(base));
  const matches = useSearch();
  if (query.data?.configuration.length === 0) {
    return (
      <Panel>
        <Empty icon={Settings2} title="This job came without its configuration">
          Import its .jhist file together with its _conf.xml to see it here.
        </Empty>
      </Panel>
    );
  }
  return (
    <>
      <Group gap="xs" justify="space-between">
        <SearchBox label="Search the configuration" />
        <Button
          component="a"
          href={serverUrl(`${base}/conf.xml`)}
          download
          variant="default"
          leftSection={<Download size={15} />}
        >
          conf.xml
        </Button>
      </Group>
      <Panel flush>
        <QueryView query={query}>
          {({ configuration }) => (
            <ConfigurationTable
              properties={configuration.filter(({ name, value, source }) =>
                matches(name, value, source),
              )}
            />
          )}
        </QueryView>
      </Panel>
    </>
  );
}

export function ConfigurationTable({
  properties,
}: {
  properties: readonly ConfProperty[];
}): ReactNode {
  if (properties.length === 0) return <Empty icon={SearchX} title="No property matches" />;
  const isDefault = ({ source }: ConfProperty): boolean => /(^|-)default(\.xml)?$/.test(source);
  const sorted = properties.toSorted((a, b) => a.name.localeCompare(b.name));
  const groups = [
    ["Set for this job", sorted.filter((property) => !isDefault(property))],
    ["Defaults", sorted.filter(isDefault)],
  ] as const;
  return (
    <table aria-label="Configuration" className={`${classes.table} ${classes.configuration}`}>
      <thead>
        <tr>
          <th>Property</th>
          <th>Value</th>
          <th>Source</th>
        </tr>
      </thead>
      {groups
        .filter(([, members]) => members.length > 0)
        .map(([title, members]) => (
          <tbody key={title}>
            <tr>
              <th colSpan={3} scope="rowgroup">
                {title}
              </th>
            </tr>
            {members.map(({ name, value, source, note }) => (
              <tr key={name}>
                <td>
                  <code>{name}</code>
                  <small>{ownValue<JobProperty>(JOB_PROPERTIES, name)?.meaning}</small>
                </td>
                <td>
                  <code>{value === "\t" ? "\\t" : value}</code>
                  {note && <small data-note>{note}</small>}
                </td>
                <td data-dimmed>{source}</td>
              </tr>
            ))}
          </tbody>
        ))}
    </table>
  );
}
