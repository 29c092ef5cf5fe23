import { Button, Group, Modal, Stack } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Notice } from "./states.tsx";

export interface DialogProps {
  readonly onClose: () => void;
}

interface FormDialogProps extends DialogProps {
  readonly title: string;
  readonly submitLabel: string;
  readonly isDangerous?: boolean;
  readonly isValid?: boolean;
  /** The dialog closes once this works, and shows why if it does not. */
  readonly onSubmit: () => Promise<unknown>;
  readonly children: ReactNode;
}

export function FormDialog(props: FormDialogProps): ReactNode {
  const { title, submitLabel, isDangerous, isValid = true, onSubmit, onClose, children } = props;
  const { mutate, isPending, error } = useMutation({ mutationFn: onSubmit });
  return (
    <Modal opened title={title} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          if (!isPending) mutate(undefined, { onSuccess: onClose });
        }}
      >
        <Stack>
          {children}
          {error && (
            <Notice tone="danger">
              <span style={{ whiteSpace: "pre-line" }}>{error.message}</span>
            </Notice>
          )}
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button
              type="submit"
              color={isDangerous ? "red" : undefined}
              disabled={!isValid}
              loading={isPending}
            >
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
