import type { DragEvent, HTMLAttributes } from "react";
import type { FileStatus } from "../../../../shared/file-status.ts";
import { isWithin, parentPath } from "../../../../shared/paths.ts";
import { dropInto } from "../../lib/uploads/drop-folder.ts";
import { toastError } from "../../ui/toast.tsx";
import { describe, moveInto } from "./operations.ts";

const ROWS_TYPE = "application/x-howdah-rows";

/** The rows being dragged. A drag's own data cannot be read until the drop. */
let dragged: readonly FileStatus[] = [];

export function dragSource(items: () => readonly FileStatus[]): HTMLAttributes<HTMLElement> {
  return {
    draggable: true,
    onDragStart({ dataTransfer }) {
      dragged = items();
      dataTransfer.setData(ROWS_TYPE, "rows");
      dataTransfer.effectAllowed = "move";
      const label = Object.assign(document.createElement("div"), {
        className: "drag-label",
        textContent: describe(dragged),
      });
      dataTransfer.setDragImage(document.body.appendChild(label), -12, 0);
      setTimeout(() => label.remove());
    },
    onDragEnd: () => (dragged = []),
  };
}

/** For an element that stands for `folder`: rows dropped on it move there, and files upload there. */
export function dropTarget(folder: string): HTMLAttributes<HTMLElement> {
  const canMove = ({ dataTransfer }: DragEvent): boolean =>
    dataTransfer.types.includes(ROWS_TYPE) &&
    !dragged.some(({ path }) => isWithin(folder, path)) &&
    dragged.some(({ path }) => parentPath(path) !== folder);
  const light = (event: DragEvent, isOn: boolean): void =>
    void event.currentTarget.toggleAttribute("data-drop-target", isOn);
  return {
    ...dropInto(folder),
    onDragOver(event) {
      if (canMove(event)) event.preventDefault();
      light(event, canMove(event) || event.dataTransfer.types.includes("Files"));
    },
    onDragLeave: (event) => light(event, false),
    onDrop(event) {
      light(event, false);
      if (!canMove(event)) return;
      event.preventDefault();
      moveInto(dragged, folder).catch(toastError);
    },
  };
}
