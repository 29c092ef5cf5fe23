import type { ReactNode } from "react";
import classes from "./compare.module.css";

export const SIDES = ["a", "b"] as const;
export type Side = (typeof SIDES)[number];

/** A run's letter, in the colour that the run has all over the page. */
export function SideMark({ side }: { readonly side: Side }): ReactNode {
  return (
    <span className={classes.mark} data-side={side}>
      {side.toUpperCase()}
    </span>
  );
}

export function SideHeadings({ prefix }: { readonly prefix?: string }): ReactNode {
  return SIDES.map((side) => (
    <th key={side}>
      {prefix}
      <SideMark side={side} />
    </th>
  ));
}
