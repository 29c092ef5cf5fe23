import { Badge, Button, Group, Progress, SimpleGrid, Stack, Text } from "@mantine/core";
import { useMutation, useQuery } from "@tanstack/react-query";
import { CircleCheck, Stethoscope } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "react-router";
import type { FsckReport, StorageReport, VolumeReport } from "../../../../../shared/storage-api.ts";
import { checkBlocks, getStorage } from "../../../lib/files/api.ts";
import { FILES, refreshFiles } from "../../../lib/files/queries.ts";
import { formatBytes, formatCount, formatNumber } from "../../../lib/format.ts";
import { explorerLink } from "../../../lib/links.ts";
import { isOnCluster } from "../../../lib/place.ts";
import { Facts, Page, Panel } from "../../../ui/page.tsx";
import { Notice, QueryView } from "../../../ui/states.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { UsagePanel } from "./usage-panel.tsx";

const REFRESH_MILLISECONDS = 5000;
const VOLUME_COLORS = { online: "green", offline: "red", retired: "gray" };

export function StoragePage(): ReactNode {
  if (!isOnCluster()) return <StorePage />;
  return (
    <Page title="Storage">
      <UsagePanel />
    </Page>
  );
}

function StorePage(): ReactNode {
  const storage = useQuery({
    queryKey: [FILES, "storage"],
    queryFn: ({ signal }) => getStorage(signal),
    refetchInterval: REFRESH_MILLISECONDS,
  });
  const check = useMutation({
    mutationFn: () => checkBlocks("/"),
    onSuccess: refreshFiles,
    onError: toastError,
  });
  return (
    <Page
      title="Storage"
      actions={
        <Button
          variant="default"
          leftSection={<Stethoscope size={15} />}
          loading={check.isPending}
          onClick={() => check.mutate()}
        >
          Check every block
        </Button>
      }
    >
      <QueryView query={storage}>
        {(report) => (
          <>
            <SimpleGrid cols={{ base: 1, md: 2 }} spacing={14}>
              <Panel title="Health">
                <Stack>
                  <Health report={report} check={check.data} />
                  <Facts
                    items={[
                      ["Stored", formatBytes(report.length)],
                      ["Files", formatNumber(report.files)],
                      ["Folders", formatNumber(report.folders)],
                      ["Blocks", formatNumber(report.blocks)],
                      ["Block size", formatBytes(report.blockSize)],
                      ["Replication", report.replication],
                    ]}
                  />
                </Stack>
              </Panel>
              <Panel title="Volumes">
                <Stack gap="lg">
                  {report.volumes.map((volume) => (
                    <Volume key={volume.name} volume={volume} />
                  ))}
                </Stack>
              </Panel>
            </SimpleGrid>
            <UsagePanel />
          </>
        )}
      </QueryView>
    </Page>
  );
}

function Health({
  report,
  check,
}: {
  readonly report: StorageReport;
  readonly check?: FsckReport;
}): ReactNode {
  const { lostBlocks, underReplicatedBlocks, damagedFiles, volumes } = report;
  if (lostBlocks > 0) {
    return (
      <Notice tone="danger">
        No good replica is left of {formatCount(lostBlocks, "block")}. Bring back a volume that is
        offline, or upload these again:
        {damagedFiles.map((path) => (
          <div key={path}>
            <Link to={explorerLink(path, { view: "blocks" })}>{path}</Link>
          </div>
        ))}
      </Notice>
    );
  }
  if (volumes.some(({ state }) => state === "offline")) {
    return <Notice tone="warning">A volume is offline. Every file can still be read.</Notice>;
  }
  if (underReplicatedBlocks > 0) {
    return (
      <Notice tone="warning">
        Replicas are being made for {formatCount(underReplicatedBlocks, "block")} with too few.
      </Notice>
    );
  }
  return (
    <Notice tone="accent" icon={CircleCheck}>
      {check
        ? `Healthy. ${formatCount(check.goodReplicas, "replica")} read and found good.`
        : "Healthy. No block is known to be damaged or missing."}
    </Notice>
  );
}

function Volume({ volume }: { readonly volume: VolumeReport }): ReactNode {
  const { name, folder, state, capacity, used, remaining, replicas } = volume;
  const share = (bytes: number): number => (capacity > 0 ? (100 * bytes) / capacity : 0);
  const other = Math.max(0, capacity - used - remaining);
  return (
    <Stack gap={6}>
      <Group gap="xs" wrap="nowrap">
        <Text fw={600} flex="none">
          {name}
        </Text>
        <Text size="sm" c="dimmed" truncate flex={1} title={folder}>
          {folder}
        </Text>
        <Badge variant="light" tt="capitalize" flex="none" color={VOLUME_COLORS[state]}>
          {state}
        </Badge>
      </Group>
      <Progress.Root size="lg">
        <Progress.Section
          aria-label={`Blocks on ${name}`}
          value={share(used)}
          miw={used > 0 ? 4 : 0}
          color="var(--hd-chart-1)"
        />
        <Progress.Section
          aria-label={`Other files on the disk of ${name}`}
          value={share(other)}
          color="var(--hd-border-strong)"
        />
      </Progress.Root>
      <Text size="sm" c="dimmed">
        {formatBytes(used)} in {formatCount(replicas, "replica")} · {formatBytes(other)} in other
        files · {formatBytes(remaining)} free
      </Text>
    </Stack>
  );
}
