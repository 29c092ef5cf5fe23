import { Button, Group, Tabs } from "@mantine/core";
import { Download, Play } from "lucide-react";
import { type ReactNode } from "react";
import { Link, useNavigate, useSearchParams } from "react-router";
import type { FileStatus } from "../../../../../shared/file-status.ts";
import { parentPath } from "../../../../../shared/paths.ts";
import { formatPermission } from "../../../../../shared/permissions.ts";
import { formatBytes, formatCount, formatTime } from "../../../lib/format.ts";
import { explorerLink, launchOnLink } from "../../../lib/links.ts";
import { deferred } from "../../../ui/deferred.tsx";
import { Facts, Panel } from "../../../ui/page.tsx";
import { keysOf, useFileActions } from "../actions.ts";
import { ActionMenu } from "../components/action-controls.tsx";
import { ExplorerFrame } from "../components/explorer-frame.tsx";
import { MadeBy } from "../components/made-by.tsx";
import { FilePreview } from "../preview/file-preview.tsx";
import { useKeys } from "../use-keys.ts";
import { Blocks } from "./blocks.tsx";
import classes from "./file.module.css";

const Editor = deferred(async () => (await import("./editor.tsx")).Editor);
const VIEWS = {
  preview: { label: "Preview", View: FilePreview },
  edit: { label: "Edit", View: Editor },
  blocks: { label: "Blocks", View: Blocks },
};

export function FileView({ file }: { readonly file: FileStatus }): ReactNode {
  const navigate = useNavigate();
  const asked = useSearchParams()[0].get("view");
  const view = asked === "edit" || asked === "blocks" ? asked : "preview";
  const { View } = VIEWS[view];
  const actions = useFileActions([file], { follow: true });
  const keys = keysOf(actions);
  const goUp = (): unknown => navigate(explorerLink(parentPath(file.path)));
  useKeys(view === "edit" ? {} : { ...keys, Backspace: goUp, "Alt+ArrowUp": goUp });

  const buttons = (
    <>
      <Button variant="default" px={12} leftSection={<Download size={15} />} onClick={keys.d}>
        Download
      </Button>
      <Button
        component={Link}
        to={launchOnLink([file.path])}
        px={14}
        leftSection={<Play size={15} />}
      >
        Run a job on this
      </Button>
      <ActionMenu actions={actions} variant="default" size={36} />
    </>
  );
  return (
    <ExplorerFrame path={file.path} actions={buttons}>
      <MadeBy folder={parentPath(file.path)} />
      <Tabs
        value={view}
        className={classes.tabs}
        onChange={(next) =>
          void navigate(explorerLink(file.path, { view: next === "preview" ? undefined : next! }), {
            replace: true,
          })
        }
      >
        <Group className={classes.top}>
          <Tabs.List>
            {Object.entries(VIEWS).map(([name, { label }]) => (
              <Tabs.Tab key={name} value={name}>
                {label}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <Facts
            items={[
              [
                "Size",
                <span key="size" title={formatCount(file.length, "byte")}>
                  {formatBytes(file.length)}
                </span>,
              ],
              ["Modified", formatTime(file.modificationTime)],
              ["Owner", `${file.owner}:${file.group}`],
              ["Permission", <code key="permission">{formatPermission(file)}</code>],
            ]}
          />
        </Group>
        <Tabs.Panel value={view} className={classes.view}>
          {view === "preview" ? (
            <View file={file} />
          ) : (
            <Panel grow flush>
              <View file={file} />
            </Panel>
          )}
        </Tabs.Panel>
      </Tabs>
    </ExplorerFrame>
  );
}
