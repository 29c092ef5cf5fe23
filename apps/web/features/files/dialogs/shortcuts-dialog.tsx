import { Group, Kbd, Modal, SimpleGrid, Text } from "@mantine/core";
import type { ReactNode } from "react";
import type { DialogProps } from "../../../ui/form-dialog.tsx";

const SHORTCUTS: Readonly<Record<string, string>> = {
  "Go through the list": "↑ ↓ Home End",
  Open: "Enter",
  "Select a range": "Shift+↑ Shift+↓",
  "Go to the folder above": "Backspace",
  "Move without selecting": "Ctrl+↑ Ctrl+↓",
  "Type a path": "G",
  "Select or unselect": "Space",
  Filter: "/",
  "Select all, or none": "Ctrl+A Esc",
  "Run a job": "R",
  "All actions": ".",
  "New folder, new text file": "N T",
  Rename: "F2",
  "Upload, download": "U D",
  "Move, copy": "M C",
  Edit: "E",
  "Move to trash": "Delete",
};

export function ShortcutsDialog({ onClose }: DialogProps): ReactNode {
  return (
    <Modal opened size={700} title="Keyboard shortcuts" onClose={onClose}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={40} verticalSpacing={8}>
        {Object.entries(SHORTCUTS).map(([action, keys]) => (
          <Group key={action} gap={4} wrap="nowrap">
            <Text size="sm" flex={1}>
              {action}
            </Text>
            {keys.split(" ").map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
          </Group>
        ))}
      </SimpleGrid>
    </Modal>
  );
}
