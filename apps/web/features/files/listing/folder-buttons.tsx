import { Button, Menu, Text } from "@mantine/core";
import {
  FilePlus,
  FileUp,
  FolderPlus,
  FolderUp,
  Play,
  Plus,
  Trash2,
  Upload,
  type LucideIcon,
} from "lucide-react";
import type { ReactNode } from "react";
import { Link, useNavigate } from "react-router";
import { explorerLink, launchLink, launchOnLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { uploadChosen } from "../../../lib/uploads/queue.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { keysOf, type FileAction } from "../actions.ts";
import { ActionItems } from "../components/action-controls.tsx";
import { openDialog } from "../dialogs/host.tsx";
import { useKeys } from "../use-keys.ts";

interface FolderButtonsProps {
  readonly path: string;
  readonly trash: string | undefined;
  readonly isEmpty: boolean;
  readonly selectionActions: readonly FileAction[];
}

export function FolderButtons({
  path,
  trash,
  isEmpty,
  selectionActions,
}: FolderButtonsProps): ReactNode {
  const navigate = useNavigate();
  const making: FileAction[] = [
    {
      label: "Folder",
      icon: FolderPlus,
      key: "n",
      run: () => openDialog("NewFolderDialog", { folder: path }),
    },
    {
      label: "Text file",
      icon: FilePlus,
      key: "t",
      run: () => openDialog("NewFileDialog", { folder: path }),
    },
  ];
  const uploading: FileAction[] = [
    {
      label: "Files",
      icon: FileUp,
      key: "u",
      run: () => void uploadChosen(path, "files").catch(toastError),
    },
    {
      label: "A folder",
      icon: FolderUp,
      run: () => void uploadChosen(path, "folder").catch(toastError),
    },
  ];
  const runOnSelection = keysOf(selectionActions).r;
  const runOnFolder = (): void => void navigate(isEmpty ? launchLink() : launchOnLink([path]));
  const changing = useIsReadOnly() ? [] : [...making, ...uploading];
  useKeys({ ...keysOf(changing), r: runOnSelection ? undefined : runOnFolder });

  return (
    <>
      {trash && (
        <Button
          component={Link}
          to={explorerLink(trash)}
          variant="subtle"
          color="gray"
          px={10}
          aria-label="Trash"
        >
          <Trash2 size={15} />
          <Text span inherit ml={8} visibleFrom="xs">
            Trash
          </Text>
        </Button>
      )}
      <MenuButton label="New" icon={Plus} actions={making} />
      <MenuButton label="Upload" icon={Upload} actions={uploading} />
      <Button
        px={14}
        variant={isEmpty ? "default" : "filled"}
        leftSection={<Play size={15} />}
        onClick={runOnSelection ?? runOnFolder}
      >
        Run a job
      </Button>
    </>
  );
}

function MenuButton(props: {
  label: string;
  icon: LucideIcon;
  actions: readonly FileAction[];
}): ReactNode {
  return (
    <Menu position="bottom-start">
      <Menu.Target>
        <ChangeButton variant="default" px={12} leftSection={<props.icon size={15} />}>
          {props.label}
        </ChangeButton>
      </Menu.Target>
      <Menu.Dropdown miw={160}>
        <ActionItems actions={props.actions} />
      </Menu.Dropdown>
    </Menu>
  );
}
