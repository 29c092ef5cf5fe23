import { Button, Group } from "@mantine/core";
import { notifications } from "@mantine/notifications";
import { messageOf } from "../../../shared/errors.ts";

export interface ToastAction {
  readonly label: string;
  readonly run: () => unknown;
}

const MOMENT_MILLIS = 500;

const COMMON = {
  withBorder: true,
  closeButtonProps: { "aria-label": "Dismiss" },
  styles: { description: { color: "var(--hd-text)", overflowWrap: "anywhere" } },
} as const;

export function toast(message: string, { action }: { readonly action?: ToastAction } = {}): void {
  const id = notifications.show({
    ...COMMON,
    role: "status",
    autoClose: action ? 10_000 : 4000,
    message: (
      <Group justify="space-between" wrap="nowrap">
        {message}
        {action && (
          <Button
            variant="light"
            size="compact-sm"
            flex="none"
            onClick={() => {
              notifications.hide(id);
              Promise.resolve().then(action.run).catch(toastError);
            }}
          >
            {action.label}
          </Button>
        )}
      </Group>
    ),
  });
}

/** Shows `message` for as long as `work` takes, unless that is only a moment. */
export function toastWhile<Result>(message: string, work: Promise<Result>): Promise<Result> {
  let id: string | undefined;
  const timer = setTimeout(() => {
    id = notifications.show({
      ...COMMON,
      role: "status",
      loading: true,
      autoClose: false,
      message,
    });
  }, MOMENT_MILLIS);
  return work.finally(() => {
    clearTimeout(timer);
    if (id) notifications.hide(id);
  });
}

export function toastError(error: unknown): void {
  notifications.show({ ...COMMON, color: "red", autoClose: 15_000, message: messageOf(error) });
}
