// oxlint-disable jsx-a11y/prefer-tag-over-role -- An inline SVG follows the theme, and an img cannot.
import type { ReactNode } from "react";
import classes from "./timeline.module.css";

interface StepChartProps {
  readonly label: string;
  readonly values: readonly number[];
  readonly color: string;
}

/** Columns side by side, the tallest of them as high as the chart. */
export function StepChart({ label, values, color }: StepChartProps): ReactNode {
  const top = values.reduce((largest, value) => Math.max(largest, value), 0) || 1;
  const steps = values.map((value) => `V${(100 - (Math.max(0, value) / top) * 98).toFixed(1)}h1`);
  return (
    <svg
      role="img"
      aria-label={label}
      className={classes.steps}
      viewBox={`0 0 ${values.length} 100`}
      preserveAspectRatio="none"
    >
      <path d={`M0 100${steps.join("")}V100`} fill={color} stroke={color} />
    </svg>
  );
}
