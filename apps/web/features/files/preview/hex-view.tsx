import { useMediaQuery } from "@mantine/hooks";
import type { ReactNode } from "react";
import classes from "./preview.module.css";

interface HexViewProps {
  readonly hex: string;
  readonly start: number;
}

export function HexView({ hex, start }: HexViewProps): ReactNode {
  const isNarrow = useMediaQuery("(width < 48em)", false, { getInitialValueInEffect: false });
  const width = isNarrow ? 8 : 16;
  const bytes = hex.match(/../g) ?? [];
  const rows = Array.from({ length: Math.ceil(bytes.length / width) }, (_, row) =>
    bytes.slice(row * width, (row + 1) * width),
  );
  return (
    <div className={classes.hex}>
      {rows.map((row, index) => (
        <div key={index}>
          <span>{(start + index * width).toString(16).padStart(8, "0")}</span>
          {`  ${row.join(" ").padEnd(width * 3)} `}
          <span>{row.map(characterOf).join("")}</span>
        </div>
      ))}
    </div>
  );
}

function characterOf(byte: string): string {
  const character = String.fromCharCode(Number.parseInt(byte, 16));
  return character >= " " && character <= "~" ? character : ".";
}
