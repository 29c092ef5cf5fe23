import { Button, Checkbox, Group, Text, TextInput, UnstyledButton } from "@mantine/core";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowUp, FolderOpen, Search } from "lucide-react";
import { useState, type ReactNode } from "react";
import { isErrorKind } from "../../../../../shared/errors.ts";
import { baseName, parentPath } from "../../../../../shared/paths.ts";
import { listFolder } from "../../../lib/files/api.ts";
import { FILES } from "../../../lib/files/queries.ts";
import { formatBytes, formatCount, formatNumber } from "../../../lib/format.ts";
import { FileIcon } from "../../../ui/file-icon.tsx";
import { FormDialog, type DialogProps } from "../../../ui/form-dialog.tsx";
import { IconButton } from "../../../ui/icon-button.tsx";
import classes from "./form.module.css";

const MAX_ENTRIES = 200;

interface PickProps {
  readonly title: string;
  readonly home: string;
  readonly takesFolders?: boolean;
  readonly onPick: (paths: readonly string[]) => void;
}

/** Opens a small explorer, in which files from any folders can be ticked. */
export function PickButton(props: PickProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="subtle"
        size="compact-sm"
        aria-label={`Browse: ${props.title}`}
        leftSection={<FolderOpen size={14} />}
        onClick={() => setOpen(true)}
      >
        Browse
      </Button>
      {isOpen && <PickDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function PickDialog({
  title,
  home,
  takesFolders,
  onPick,
  onClose,
}: PickProps & DialogProps): ReactNode {
  const [place, setPlace] = useState({ path: home, filter: "" });
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const { data, error } = useQuery({
    queryKey: [FILES, "pick", place],
    queryFn: ({ signal }) => listFolder({ ...place, limit: MAX_ENTRIES }, signal),
    placeholderData: keepPreviousData,
  });
  const open = (path: string): void => setPlace({ path, filter: "" });
  const toggle = (path: string): void =>
    setTicked(ticked.includes(path) ? ticked.filter((other) => other !== path) : [...ticked, path]);
  const picked = ticked.length === 0 && takesFolders ? [place.path] : ticked;
  const { entries = [], total = 0 } = data ?? {};
  const isEmpty = data ? total === 0 : isErrorKind(error, "fileNotFound");
  const note = isEmpty
    ? "Nothing is here."
    : total > entries.length
      ? `${formatNumber(total - entries.length)} more. Filter to find them.`
      : error?.message;

  return (
    <FormDialog
      title={title}
      submitLabel={
        ticked.length > 0
          ? `Add ${formatCount(ticked.length, "item")}`
          : takesFolders
            ? "Add this folder"
            : "Add"
      }
      isValid={picked.length > 0}
      onSubmit={async () => onPick(picked)}
      onClose={onClose}
    >
      <Group gap={6} wrap="nowrap">
        <IconButton
          icon={ArrowUp}
          label="Go up"
          disabled={place.path === "/"}
          onClick={() => open(parentPath(place.path))}
        />
        <Text size="sm" fw={500} className={classes.path}>
          {place.path}
        </Text>
        <TextInput
          data-autofocus
          size="xs"
          w={130}
          aria-label="Filter"
          placeholder="Filter"
          leftSection={<Search size={13} />}
          value={place.filter}
          onChange={({ target }) => setPlace({ ...place, filter: target.value })}
        />
      </Group>
      <ul aria-label="Files" className={classes.entries}>
        {entries.map((entry) => {
          const { path, type, totalLength } = entry;
          const isFolder = type === "DIRECTORY";
          return (
            <li key={path}>
              <Checkbox
                size="xs"
                aria-label={baseName(path)}
                disabled={isFolder && !takesFolders}
                checked={ticked.includes(path)}
                onChange={() => toggle(path)}
              />
              <FileIcon status={entry} />
              <UnstyledButton
                className={classes.path}
                tabIndex={isFolder ? 0 : -1}
                onClick={() => (isFolder ? open : toggle)(path)}
              >
                {baseName(path)}
              </UnstyledButton>
              <span className={classes.note}>
                {totalLength !== undefined && formatBytes(totalLength)}
              </span>
            </li>
          );
        })}
        {note && <li className={classes.note}>{note}</li>}
      </ul>
    </FormDialog>
  );
}
