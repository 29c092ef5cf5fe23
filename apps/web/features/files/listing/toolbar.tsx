import { Checkbox, Menu, TextInput } from "@mantine/core";
import { FolderCog, Search, X } from "lucide-react";
import { useRef, type ReactNode } from "react";
import { formatNumber } from "../../../lib/format.ts";
import { useTyped } from "../../../lib/use-typed.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import type { FileAction } from "../actions.ts";
import { ActionBar, ActionItems } from "../components/action-controls.tsx";
import { useKeys } from "../use-keys.ts";
import type { Selection } from "./use-selection.ts";
import classes from "./listing.module.css";

interface ToolbarProps {
  readonly canFilter: boolean;
  readonly selection: Selection;
  readonly actions: readonly FileAction[];
  /** For the folder itself. */
  readonly folderActions: readonly FileAction[];
}

export function Toolbar({ canFilter, selection, actions, folderActions }: ToolbarProps): ReactNode {
  const hasSelection = selection.items.length > 0;
  return (
    <div className={classes.toolbar} data-selecting={hasSelection || undefined}>
      {canFilter ? (
        <FilterBox />
      ) : (
        <span className={classes.filter}>Deleted items, the newest first</span>
      )}
      <div className={classes.actions}>
        {hasSelection && (
          <>
            <span className={classes.selected}>
              {formatNumber(selection.items.length)} selected
              <IconButton
                icon={X}
                size={24}
                label="Clear the selection"
                onClick={selection.clear}
              />
            </span>
            <ActionBar actions={actions} />
          </>
        )}
        {!hasSelection && folderActions.length > 0 && (
          <Menu position="bottom-end">
            <Menu.Target>
              <IconButton icon={FolderCog} label="Actions for this folder" />
            </Menu.Target>
            <Menu.Dropdown>
              <Menu.Label>This folder</Menu.Label>
              <ActionItems
                actions={folderActions.map((action) => ({ ...action, key: undefined }))}
              />
            </Menu.Dropdown>
          </Menu>
        )}
      </div>
    </div>
  );
}

function FilterBox(): ReactNode {
  const [filter, setFilter] = useUrlState("q");
  const [view, setView] = useUrlState("view");
  const input = useRef<HTMLInputElement>(null);
  useKeys({ "/": () => input.current?.select() });
  return (
    <div className={classes.filter}>
      <TextInput
        ref={input}
        type="search"
        size="xs"
        aria-label="Filter by name"
        placeholder="Filter by name"
        leftSection={<Search size={14} />}
        styles={{ input: { fontSize: "var(--mantine-font-size-sm)" } }}
        {...useTyped(filter, setFilter)}
        onKeyDown={({ key, currentTarget, nativeEvent }) => {
          if (!nativeEvent.isComposing && (key === "ArrowDown" || key === "Enter"))
            currentTarget.blur();
        }}
      />
      <Checkbox
        size="xs"
        label="In subfolders"
        checked={view === "search"}
        onChange={({ target }) => setView(target.checked ? "search" : "")}
      />
    </div>
  );
}
