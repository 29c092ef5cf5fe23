import type { ReactNode } from "react";
import classes from "./charts.module.css";

export interface Bar {
  readonly label: ReactNode;
  readonly value: number;
  readonly text: string;
}

interface BarListProps {
  readonly label: string;
  readonly bars: readonly Bar[];
  readonly color?: string;
}

/** Horizontal bars that grow from zero, to the left if negative. */
export function BarList({ label, bars, color }: BarListProps): ReactNode {
  const values = bars.map(({ value }) => value);
  const low = Math.min(0, ...values);
  const span = Math.max(0, ...values) - low || 1;
  const percent = (length: number): string => `${(length / span) * 100}%`;
  return (
    <ol aria-label={label} className={classes.bars}>
      {bars.map(({ label, value, text }, index) => (
        <li key={index}>
          <span title={typeof label === "string" ? label : undefined}>{label}</span>
          <span>
            <i
              style={{
                marginLeft: percent(Math.min(0, value) - low),
                width: percent(Math.abs(value)),
                background: color,
              }}
            />
          </span>
          <span>{text}</span>
        </li>
      ))}
    </ol>
  );
}
