import { Anchor, Button, Group, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { CornerLeftUp, LayoutDashboard } from "lucide-react";
import type { ReactNode } from "react";
import { Link, useSearchParams } from "react-router";
import { parentPath } from "../../../../../shared/paths.ts";
import type { UsageNode } from "../../../../../shared/storage-api.ts";
import { getUsage } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { formatBytes, formatCount } from "../../../lib/format.ts";
import { withQuery } from "../../../lib/http.ts";
import { explorerLink } from "../../../lib/links.ts";
import { Panel } from "../../../ui/page.tsx";
import { Empty, QueryView } from "../../../ui/states.tsx";
import { Treemap } from "./treemap.tsx";

const LEVELS = 2;

const zoomLink = (path: string): string => withQuery("/storage", { path });

export function UsagePanel(): ReactNode {
  const asked = useSearchParams()[0].get("path");
  const usage = useQuery({
    queryKey: [FILES, "usage", asked],
    queryFn: ({ signal }) => (asked ? getUsage(asked, LEVELS, signal) : firstFork("/", signal)),
  });
  const top = usage.data;
  const place = top && (top.length > 0 || asked) && (
    <Group gap="sm">
      <Text size="sm" c="dimmed">
        {formatBytes(top.length)} in {formatCount(top.fileCount, "file")} below{" "}
        <Anchor component={Link} to={explorerLink(top.path)} inherit underline="always">
          {top.path}
        </Anchor>
      </Text>
      {top.path !== "/" && (
        <Button
          component={Link}
          to={zoomLink(parentPath(top.path))}
          variant="default"
          size="xs"
          leftSection={<CornerLeftUp size={14} />}
        >
          Zoom out
        </Button>
      )}
    </Group>
  );
  return (
    <Panel title="What takes the space" actions={place}>
      <QueryView query={usage}>
        {(node) =>
          node.length > 0 ? (
            <Treemap
              top={node}
              linkOf={({ path, type }) => (type === "FILE" ? explorerLink(path) : zoomLink(path))}
            />
          ) : (
            <Empty icon={LayoutDashboard} title="Nothing takes any space yet">
              Drop files anywhere on this page to store them in your home folder.
            </Empty>
          )
        }
      </QueryView>
    </Panel>
  );
}

/** Goes down through folders that hold only one folder, such as `/user`, which would fill the map. */
async function firstFork(path: string, signal: AbortSignal): Promise<UsageNode> {
  const node = await getUsage(path, LEVELS, signal);
  const largest = node.children.at(0);
  return largest?.type === "DIRECTORY" && largest.length === node.length
    ? firstFork(largest.path, signal)
    : node;
}
