import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { Notice } from "../../../ui/states.tsx";
import { openDialog } from "../dialogs/host.tsx";

export function TrashNotice({ trash }: { readonly trash: string }): ReactNode {
  const empty = (
    <ChangeButton
      variant="default"
      size="xs"
      onClick={() => openDialog("EmptyTrashDialog", { trash })}
    >
      Empty the trash
    </ChangeButton>
  );
  return (
    <Notice tone="warning" icon={Trash2} action={empty}>
      Select something here to restore it.
    </Notice>
  );
}
