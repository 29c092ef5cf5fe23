import { Badge, Button, Group, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { Boxes, Check } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import type { BlockReport } from "../../../../../shared/storage-api.ts";
import { getBlocks, getChecksum } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { formatBytes, formatNumber } from "../../../lib/format.ts";
import { CodeLine } from "../../../ui/code-line.tsx";
import { Facts } from "../../../ui/page.tsx";
import { Empty, Notice, QueryView } from "../../../ui/states.tsx";
import { VirtualTable, type Column } from "../../../ui/virtual-table.tsx";
import classes from "./file.module.css";

/** HDFS's checksum is worked out by reading the file, so a larger one waits to be asked. */
const QUICK_CHECKSUM_BYTES = 256 * 2 ** 20;

const COLUMNS: readonly Column<BlockReport>[] = [
  { id: "name", header: "Block", width: 136, cell: ({ name }) => <code>{name}</code> },
  {
    id: "offset",
    header: "From byte",
    width: 140,
    align: "right",
    hideBelow: "sm",
    cell: ({ offset }) => formatNumber(offset),
  },
  {
    id: "length",
    header: "Size",
    width: 80,
    align: "right",
    cell: ({ length }) => formatBytes(length),
  },
  {
    id: "replicas",
    header: "Replicas",
    cell: ({ replicas }) => (
      <Group gap={6} wrap="nowrap">
        {replicas.map(({ volume, state }) => (
          <Badge
            key={volume}
            leftSection={state === "good" && <Check size={12} aria-label="Good" />}
            variant="light"
            tt="none"
            color={state === "good" ? "green" : "red"}
          >
            {state === "good" ? volume : `${state}: ${volume}`}
          </Badge>
        ))}
        {replicas.length === 0 && (
          <Badge variant="light" tt="none" color="red">
            None left
          </Badge>
        )}
      </Group>
    ),
  },
];

export function Blocks({ file }: { readonly file: FileStatus }): ReactNode {
  const blocks = useQuery({
    queryKey: [FILES, "blocks", file.path],
    queryFn: ({ signal }) => getBlocks(file.path, signal),
  });
  return (
    <QueryView query={blocks}>
      {(all) => (
        <>
          <Stack className={classes.summary}>
            <Facts
              items={[
                ["Bytes", formatNumber(file.length)],
                ["Blocks", formatNumber(all.length)],
                ["Block size", formatBytes(file.blockSize)],
                ["Replication", file.replication],
              ]}
            />
            <Checksum file={file} />
          </Stack>
          {all.length > 0 ? (
            <VirtualTable
              label="Blocks"
              columns={COLUMNS}
              count={all.length}
              rowAt={(index) => all[index]}
            />
          ) : (
            <Empty icon={Boxes} title="No blocks">
              An empty file takes no space.
            </Empty>
          )}
        </>
      )}
    </QueryView>
  );
}

function Checksum({ file }: { readonly file: FileStatus }): ReactNode {
  const [isWanted, setWanted] = useState(file.length <= QUICK_CHECKSUM_BYTES);
  const { data, error } = useQuery({
    queryKey: ["checksum", file.path, file.fileId, file.modificationTime, file.length],
    queryFn: ({ signal }) => getChecksum(file.path, signal),
    enabled: isWanted,
    staleTime: Infinity,
  });
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  return (
    <Stack gap={4} align="flex-start">
      <Text size="xs" c="dimmed">
        Checksum{data && ` (${data.algorithm})`}
      </Text>
      {data ? (
        <CodeLine text={data.bytes} label="Copy the checksum" />
      ) : (
        <Button variant="default" loading={isWanted} onClick={() => setWanted(true)}>
          Work it out
        </Button>
      )}
    </Stack>
  );
}
