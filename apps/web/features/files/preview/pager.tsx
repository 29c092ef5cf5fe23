import { NumberInput, Slider } from "@mantine/core";
import { ChevronFirst, ChevronLast, ChevronLeft, ChevronRight } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { PreviewExtent } from "../../../../../shared/preview.ts";
import { formatBytes, formatCount, formatNumber, formatPercent } from "../../../lib/format.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { useGoTo } from "./api.ts";
import classes from "./preview.module.css";

const SLIDER_STEPS = 1000;

interface PagerProps {
  readonly extent: PreviewExtent;
  readonly fileLength: number;
}

export function Pager({ extent, fileLength }: PagerProps): ReactNode {
  const { origin, start, end, atEnd } = extent;
  const goTo = useGoTo();
  const atStart = start === 0 && origin === 0;
  return (
    <nav className={classes.pager} aria-label="Place in the file">
      <output className={classes.place}>{describe(extent)}</output>
      {!(atStart && atEnd) && (
        <>
          <Scrubber extent={extent} fileLength={fileLength} />
          <Jump unit={extent.unit} />
          <div className={classes.steps}>
            <IconButton
              icon={ChevronFirst}
              label="Head"
              disabled={atStart}
              onClick={() => goTo({})}
            />
            <IconButton
              icon={ChevronLeft}
              label="Previous page"
              disabled={start === 0}
              onClick={() => goTo({ origin, before: start })}
            />
            <IconButton
              icon={ChevronRight}
              label="Next page"
              disabled={atEnd}
              onClick={() => goTo({ origin, offset: end })}
            />
            <IconButton
              icon={ChevronLast}
              label="Tail"
              disabled={atEnd}
              onClick={() => goTo({ before: "end" })}
            />
          </div>
        </>
      )}
    </nav>
  );
}

function describe({ unit, origin, start, end, total, atEnd }: PreviewExtent): string {
  if (origin === 0 && start === 0 && atEnd) return formatCount(end, unit);
  if (origin > 0 && atEnd) return `The last ${formatCount(end - start, unit)}`;
  const range =
    unit === "row"
      ? `Rows ${formatNumber(start + 1)}–${formatNumber(end)}`
      : `Bytes ${formatNumber(start)}–${formatNumber(end)}`;
  if (origin > 0) return `${range}, counted from ${formatBytes(origin)} into the file`;
  return total === undefined ? range : `${range} of ${formatNumber(total)}`;
}

function Scrubber({ extent, fileLength }: PagerProps): ReactNode {
  const { seeks, origin, start, total, atEnd } = extent;
  const goTo = useGoTo();
  const [dragged, setDragged] = useState<{ step: number; from: PreviewExtent }>();
  const whole = total ?? fileLength;
  const byOffset = total !== undefined;
  if (!seeks && !byOffset) return null;
  const step = atEnd
    ? SLIDER_STEPS
    : Math.round(((byOffset ? start : origin) / whole) * SLIDER_STEPS);
  const jump = (to: number): void => {
    const place = Math.floor((to / SLIDER_STEPS) * whole);
    goTo(
      to === SLIDER_STEPS ? { before: "end" } : byOffset ? { offset: place } : { origin: place },
    );
  };
  return (
    <Slider
      className={classes.scrubber}
      size="sm"
      max={SLIDER_STEPS}
      thumbLabel="Position"
      label={(value) => formatPercent(value / SLIDER_STEPS)}
      value={dragged?.from === extent ? dragged.step : step}
      onChange={(value) => setDragged({ step: value, from: extent })}
      onChangeEnd={jump}
    />
  );
}

function Jump({ unit }: Pick<PreviewExtent, "unit">): ReactNode {
  const goTo = useGoTo();
  const [typed, setTyped] = useState<number | string>("");
  return (
    <NumberInput
      className={classes.jump}
      size="xs"
      aria-label={`Go to ${unit}`}
      placeholder={`Go to ${unit}`}
      enterKeyHint="go"
      hideControls
      allowNegative={false}
      allowDecimal={false}
      thousandSeparator=","
      value={typed}
      onChange={setTyped}
      onKeyDown={({ key }) => {
        if (key !== "Enter" || typed === "") return;
        goTo({ offset: Math.max(0, Number(typed) - (unit === "row" ? 1 : 0)) });
        setTyped("");
      }}
    />
  );
}
