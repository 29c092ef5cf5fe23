// oxlint-disable jsx-a11y/no-noninteractive-tabindex -- What scrolls must be reachable by keyboard.
import type { ComponentProps, ReactNode } from "react";

export function ScrollRegion({
  label,
  ...rest
}: { readonly label: string } & ComponentProps<"section">): ReactNode {
  return <section tabIndex={0} aria-label={label} {...rest} />;
}
