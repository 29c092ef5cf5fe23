import type { ReactNode } from "react";
import classes from "./meter.module.css";

interface MeterProps {
  readonly label: string;
  /** From 0 to 1. */
  readonly value: number;
  readonly color?: string;
}

export function Meter({ label, value, color }: MeterProps): ReactNode {
  return <progress className={classes.meter} aria-label={label} value={value} style={{ color }} />;
}
