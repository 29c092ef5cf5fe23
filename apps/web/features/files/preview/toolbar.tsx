import { Badge, Checkbox, NativeSelect, SegmentedControl } from "@mantine/core";
import type { ReactNode } from "react";
import type { Preview, PreviewView } from "../../../../../shared/preview.ts";
import { useSetUrlParams, useUrlState } from "../../../lib/use-url-state.ts";
import { START } from "./api.ts";
import classes from "./preview.module.css";

const VIEW_LABELS: Record<PreviewView, string> = {
  text: "Text",
  table: "Table",
  json: "JSON",
  image: "Image",
  hex: "Hex",
};

const ENCODINGS = new Map([
  ["utf-8", "UTF-8"],
  ["gb18030", "Chinese (GBK, GB18030)"],
  ["big5", "Chinese (Big5)"],
  ["shift_jis", "Japanese (Shift JIS)"],
  ["euc-jp", "Japanese (EUC-JP)"],
  ["euc-kr", "Korean (EUC-KR)"],
  ["windows-1252", "Western (1252)"],
  ["windows-1250", "Central European (1250)"],
  ["windows-1251", "Cyrillic (1251)"],
  ["utf-16le", "UTF-16 LE"],
  ["utf-16be", "UTF-16 BE"],
]);

export function Toolbar({ preview }: { readonly preview: Preview }): ReactNode {
  const { content, views, format, encoding } = preview;
  const setParams = useSetUrlParams();
  const [wrap, setWrap] = useUrlState("wrap", "true");
  const [header, setHeader] = useUrlState("header");
  // Hex counts stored bytes, so it shares no position with a decoded view.
  const choose = (view: string): void => {
    const keepsPlace = format.length === 1 && views.includes("text");
    const crosses = view === "hex" || content.view === "hex";
    setParams({ ...(crosses && !keepsPlace && START), as: view === views[0] ? undefined : view });
  };
  return (
    <div className={classes.toolbar}>
      {views.length > 1 && (
        <SegmentedControl
          size="xs"
          aria-label="View"

          value={content.view}
          data={views.map((value) => ({ value, label: VIEW_LABELS[value] }))}
          onChange={choose}
        />
      )}
      <div className={classes.format}>
        {format
          .filter((name) => name !== VIEW_LABELS[views[0]])
          .map((name) => (
            <Badge key={name} variant="light" color="gray" tt="none">
              {name}
            </Badge>
          ))}
      </div>
      {content.view === "table" && content.header !== undefined && (
        <Checkbox
          size="xs"
          label="Header row"
          checked={header ? header === "true" : content.header}
          onChange={(event) => setHeader(String(event.currentTarget.checked))}
        />
      )}
      {"text" in content && (
        <Checkbox
          size="xs"
          label="Wrap lines"
          checked={wrap === "true"}
          onChange={(event) => setWrap(String(event.currentTarget.checked))}
        />
      )}
      {encoding && (
        <NativeSelect
          size="xs"
          aria-label="Encoding"
          value={encoding}
          data={[...new Set([...ENCODINGS.keys(), encoding])].map((value) => ({
            value,
            label: ENCODINGS.get(value) ?? value,
          }))}
          onChange={(event) => setParams({ encoding: event.currentTarget.value })}
        />
      )}
    </div>
  );
}
