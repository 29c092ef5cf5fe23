import type { FileStatus } from "../../../../../shared/file-status.ts";
import type { DialogProps } from "../../../ui/form-dialog.tsx";

export interface ItemsDialogProps extends DialogProps {
  readonly items: readonly FileStatus[];
  /** Told where to find the first item afterwards, or the folder that it has left. */
  readonly onMoved: (path: string) => void;
}
