import { Button } from "@mantine/core";
import { FolderOpen, SearchX, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { useHome, useTrashRoot } from "../../../lib/files/queries.ts";
import { uploadChosen } from "../../../lib/uploads/queue.ts";
import { useSetUrlParams } from "../../../lib/use-url-state.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { Empty } from "../../../ui/states.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { Welcome } from "./welcome.tsx";

interface EmptyFolderProps {
  readonly path: string;
  readonly filter: string;
  readonly isSearch: boolean;
}

export function EmptyFolder({ path, filter, isSearch }: EmptyFolderProps): ReactNode {
  const setParams = useSetUrlParams();
  const home = useHome().data;
  const trash = useTrashRoot();

  if (filter) {
    const widen = (
      <Button variant="default" onClick={() => setParams({ view: "search" })}>
        Search in subfolders
      </Button>
    );
    return (
      <Empty icon={SearchX} title={`No name has “${filter}” in it`} action={!isSearch && widen}>
        {isSearch
          ? "Try less of the name, or start from a folder higher up."
          : "Only this folder was looked at."}
      </Empty>
    );
  }
  if (path === trash) {
    return (
      <Empty icon={Trash2} title="The trash is empty">
        What you delete waits here, and can be put back.
      </Empty>
    );
  }
  const choose = (
    <ChangeButton
      variant="default"
      onClick={() => void uploadChosen(path, "files").catch(toastError)}
    >
      Choose files
    </ChangeButton>
  );
  if (path === home) return <Welcome chooseButton={choose} />;
  return (
    <Empty icon={FolderOpen} title="This folder is empty" action={choose}>
      Drop files or whole folders anywhere on the page.
    </Empty>
  );
}
