import { useClipboard } from "@mantine/hooks";
import { Check, Copy } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "./icon-button.tsx";

export function CopyButton({
  text,
  label,
}: {
  readonly text: string;
  readonly label: string;
}): ReactNode {
  const { copy, copied } = useClipboard();
  // Browsers keep the clipboard from a page on plain HTTP, unless it is on this machine.
  const onClick = (): unknown => (isSecureContext ? copy(text) : prompt(label, text));
  return (
    <IconButton icon={copied ? Check : Copy} label={copied ? "Copied" : label} onClick={onClick} />
  );
}
