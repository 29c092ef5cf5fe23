import { Button } from "@mantine/core";
import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { Notice } from "../../../ui/states.tsx";
import { openDialog } from "../dialogs/host.tsx";

export function TrashNotice({ trash }: { readonly trash: string }): ReactNode {
  const empty = (
    <Button variant="default" size="xs" onClick={() => openDialog("EmptyTrashDialog", { trash })}>
      Empty the trash
    </Button>
  );
  return (
    <Notice tone="warning" icon={Trash2} action={empty}>
      Select something here to restore it.
    </Notice>
  );
}
