import { Button, Modal, Stack } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { Link2 } from "lucide-react";
import type { ReactNode } from "react";
import { LinkList } from "./link-list.tsx";

export function AllLinksButton(): ReactNode {
  const [isOpen, { open, close }] = useDisclosure();
  return (
    <>
      <Button variant="default" leftSection={<Link2 size={15} />} onClick={open}>
        Links
      </Button>
      <Modal opened={isOpen} onClose={close} title="Share links" size="lg">
        <Stack gap="sm">
          <LinkList />
        </Stack>
      </Modal>
    </>
  );
}
