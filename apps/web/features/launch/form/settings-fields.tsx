import { Group, NativeSelect, TextInput, type ComboboxItem } from "@mantine/core";
import type { ReactNode } from "react";
import type { ExampleParameter } from "../../../../../shared/examples.ts";
import type { Preflight } from "../../../../../shared/replay.ts";
import { STREAMING_EXAMPLE, type ChangeDraft, type Draft } from "../draft/draft.ts";
import { valueOf, withSetting } from "../draft/settings.ts";
import { PropertiesField } from "./properties-field.tsx";

const REDUCERS = "mapreduce.job.reduces";
const ENCODING = "howdah.input.encoding";
const COMPRESS = "mapreduce.output.fileoutputformat.compress";
const CODEC = `${COMPRESS}.codec`;

const CODECS = Object.entries({
  gzip: "Gzip",
  bzip2: "BZip2",
  zstd: "ZStandard",
  snappy: "Snappy",
  lz4: "Lz4",
  deflate: "Default",
}).map(([label, name]) => ({ label, value: `org.apache.hadoop.io.compress.${name}Codec` }));
const ENCODINGS = [
  { label: "UTF-8", value: "" },
  { label: "GBK, GB18030", value: "gb18030" },
  { label: "Big5", value: "big5" },
  { label: "Shift JIS", value: "shift_jis" },
  { label: "EUC-KR", value: "euc-kr" },
  { label: "Western", value: "windows-1252" },
  { label: "Cyrillic", value: "windows-1251" },
];

interface SettingsFieldsProps {
  readonly parameters: readonly ExampleParameter[];
  readonly draft: Draft;
  readonly change: ChangeDraft;
  readonly notes: Preflight["notes"];
}

export function SettingsFields({
  parameters,
  draft: { settings, code, example },
  change,
  notes,
}: SettingsFieldsProps): ReactNode {
  const get = (name: string): string | undefined => valueOf(settings, name);
  const set = (name: string, value?: string): void =>
    change({ settings: withSetting(settings, name, value) });
  const setCodec = (chosen?: string): void =>
    change({
      settings: withSetting(withSetting(settings, COMPRESS, chosen && "true"), CODEC, chosen),
    });
  const controlled = new Set([
    REDUCERS,
    ENCODING,
    COMPRESS,
    CODEC,
    ...parameters.map(({ name }) => name),
  ]);
  const codec = get(COMPRESS)?.toLowerCase() === "true" ? (get(CODEC) ?? CODECS.at(-1)!.value) : "";

  return (
    <>
      {parameters.map(({ name, label, sample }) => (
        <TextInput
          key={name}
          label={label}
          spellCheck={false}
          value={get(name) ?? sample}
          onChange={({ target }) => set(name, target.value)}
        />
      ))}
      <Group grow gap={8} align="flex-end">
        <TextInput
          type="number"
          min={0}
          label="Reducers"
          placeholder="Default"
          value={get(REDUCERS) ?? ""}
          onChange={({ target }) => set(REDUCERS, target.value || undefined)}
        />
        <NativeSelect
          label="Input encoding"
          data={including(ENCODINGS, get(ENCODING))}
          value={get(ENCODING) ?? ""}
          onChange={({ target }) => set(ENCODING, target.value || undefined)}
        />
        <NativeSelect
          label="Output codec"
          data={including([{ label: "None", value: "" }, ...CODECS], codec)}
          value={codec}
          onChange={({ target }) => setCodec(target.value || undefined)}
        />
      </Group>
      <PropertiesField
        settings={settings}
        controlled={controlled}
        isStreaming={code ? code.program.kind === "streaming" : example === STREAMING_EXAMPLE}
        notes={notes}
        set={set}
      />
    </>
  );
}

/** A value from a link or an earlier run may be none of the choices, and must show all the same. */
function including(choices: readonly ComboboxItem[], value = ""): readonly ComboboxItem[] {
  return choices.some((choice) => choice.value === value)
    ? choices
    : [...choices, { label: value, value }];
}
