import { useEffect, useState, type ReactNode } from "react";
import { formatDuration } from "../../lib/format.ts";

interface ElapsedProps {
  readonly start: number;
  readonly end?: number;
}

/** A duration, which ticks until it has an end. */
export function Elapsed({ start, end }: ElapsedProps): ReactNode {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    if (end !== undefined) return undefined;
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, [end]);
  return formatDuration(Math.max(0, (end ?? now) - start));
}
