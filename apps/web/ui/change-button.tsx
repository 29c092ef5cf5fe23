import { Button, type ButtonProps } from "@mantine/core";
import type { ComponentProps, ReactNode } from "react";
import { useIsReadOnly } from "../lib/place.ts";

export const READ_ONLY = "This server is read-only";

/** A button that changes files or runs code, and so is off on a read-only server. */
export function ChangeButton(
  props: ButtonProps & Omit<ComponentProps<"button">, keyof ButtonProps>,
): ReactNode {
  return <Button {...props} {...(useIsReadOnly() && { disabled: true, title: READ_ONLY })} />;
}
