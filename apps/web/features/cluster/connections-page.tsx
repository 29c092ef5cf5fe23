import { Badge, Button, Code, Text } from "@mantine/core";
import { Network, RefreshCw } from "lucide-react";
import type { ReactNode } from "react";
import {
  unavailableServices,
  type ClusterInfo,
  type ServiceCheck,
} from "../../../../shared/cluster.ts";
import { useServerMode } from "../../lib/place.ts";
import { Facts, Page, Panel } from "../../ui/page.tsx";
import { Empty, Loading, Notice, QueryView } from "../../ui/states.tsx";
import { useChecks } from "./api.ts";
import classes from "./connections.module.css";

const TITLE = "Connections";
const STATES: Record<ServiceCheck["state"], readonly [label: string, color: string]> = {
  ok: ["OK", "green"],
  standby: ["Standby", "gray"],
  warning: ["Warning", "yellow"],
  failed: ["Failed", "red"],
};

export function ConnectionsPage(): ReactNode {
  const mode = useServerMode();
  if (!mode) return <Loading />;
  if (mode.cluster) return <Services cluster={mode.cluster} />;
  return (
    <Page title={TITLE}>
      <Empty icon={Network} title="No Hadoop cluster is attached">
        Start the server with <Code>howdah serve --hadoop-conf DIR</Code>, where DIR holds the
        cluster’s <Code>*-site.xml</Code> files. Its files and jobs then appear beside these.
      </Empty>
    </Page>
  );
}

function Services({ cluster }: { readonly cluster: ClusterInfo }): ReactNode {
  const checks = useChecks();
  const missing = unavailableServices(checks.data ?? []);
  const again = (
    <Button
      variant="default"
      leftSection={<RefreshCw size={15} />}
      disabled={checks.isFetching}
      onClick={() => void checks.refetch()}
    >
      Check again
    </Button>
  );
  return (
    <Page title={TITLE} actions={again} width={1040}>
      {missing.length > 0 && (
        <Notice tone="danger">
          Not available: {missing.join(", ")}. The embedded store and engine are not affected.
        </Notice>
      )}
      <Panel>
        <Facts
          items={[
            ["Cluster", cluster.uri],
            ["User", cluster.user],
            ["Configuration", cluster.confFolder ?? "Read from the cluster"],
          ]}
        />
      </Panel>
      <Panel title="Services" flush>
        <QueryView query={checks}>
          {(all) => (
            <ul aria-label="Services" className={classes.services}>
              {all.map((check) => (
                <Service key={check.service + check.address} {...check} />
              ))}
            </ul>
          )}
        </QueryView>
      </Panel>
    </Page>
  );
}

function Service({ service, address, state, version, detail }: ServiceCheck): ReactNode {
  const [label, color] = STATES[state];
  return (
    <li>
      <Badge variant="light" color={color}>
        {label}
      </Badge>
      <div>
        <strong>{service}</strong>
        <Text size="xs" c="dimmed">
          {[address, version && `Hadoop ${version}`].filter(Boolean).join(" · ")}
        </Text>
      </div>
      <p>{detail.split("`").map((part, at) => (at % 2 ? <Code key={part}>{part}</Code> : part))}</p>
    </li>
  );
}
