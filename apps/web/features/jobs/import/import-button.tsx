import { Modal } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { FileInput } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { jobLink } from "../../../lib/links.ts";
import { useIsReadOnly } from "../../../lib/place.ts";
import { fromDrop } from "../../../lib/uploads/picked-files.ts";
import { ChangeButton } from "../../../ui/change-button.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { useImport } from "./api.ts";
import { ImportForm } from "./import-form.tsx";

/** The app uploads any drop that no page has taken first. */
const BEFORE_UPLOADS = { capture: true };

/** Opens the import dialog. While it is on a page, files dropped anywhere there are imported. */
export function ImportButton(): ReactNode {
  const navigate = useNavigate();
  const isReadOnly = useIsReadOnly();
  const [opened, setOpened] = useState(false);
  const importing = useImport(({ jobs, refusals }) => {
    if (jobs.length === 1 && refusals.length === 0) void navigate(jobLink(jobs[0].id));
  });

  const invite = (event: DragEvent): boolean => {
    if (isReadOnly || !event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    setOpened(true);
    return true;
  };
  const take = (event: DragEvent): void => {
    if (!invite(event)) return;
    fromDrop(event.dataTransfer!).then(
      ({ files }) => importing.mutate(files.map(({ file }) => file)),
      toastError,
    );
  };
  // The dialog opens under the pointer, so the drag enters a new element and must be accepted again.
  useWindowEvent("dragenter", invite, BEFORE_UPLOADS);
  useWindowEvent("dragover", invite, BEFORE_UPLOADS);
  useWindowEvent("drop", take, BEFORE_UPLOADS);

  const close = (): void => {
    setOpened(false);
    importing.reset();
  };
  return (
    <>
      <ChangeButton
        variant="default"
        leftSection={<FileInput size={16} />}
        onClick={() => setOpened(true)}
      >
        Import
      </ChangeButton>
      <Modal opened={opened} onClose={close} title="Import jobs from Hadoop" size="lg">
        <ImportForm importing={importing} />
      </Modal>
    </>
  );
}
