import { Button, Modal } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { FileInput } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useNavigate } from "react-router";
import { jobLink } from "../../../lib/links.ts";
import { useImport } from "./api.ts";
import { ImportForm } from "./import-form.tsx";

/** The app uploads any drop that no page has taken first. */
const BEFORE_UPLOADS = { capture: true };

/** Opens the import dialog. While it is on a page, files dropped anywhere there are imported. */
export function ImportButton(): ReactNode {
  const navigate = useNavigate();
  const [opened, setOpened] = useState(false);
  const importing = useImport(({ jobs, refusals }) => {
    if (jobs.length === 1 && refusals.length === 0) void navigate(jobLink(jobs[0].id));
  });

  const invite = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    setOpened(true);
  };
  const take = (event: DragEvent): void => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length === 0) return;
    event.preventDefault();
    importing.mutate(files);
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
      <Button
        variant="default"
        leftSection={<FileInput size={16} />}
        onClick={() => setOpened(true)}
      >
        Import
      </Button>
      <Modal opened={opened} onClose={close} title="Import jobs from Hadoop" size="lg">
        <ImportForm importing={importing} />
      </Modal>
    </>
  );
}
