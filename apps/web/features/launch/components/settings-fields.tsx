import { Group, NativeSelect, Pill, TextInput } from "@mantine/core";
import type { ReactNode } from "react";
import type { ExampleParameter } from "../../../../../shared/examples.ts";
import { parseSetting, valueOf, withSetting } from "../settings.ts";
import type { ChangeDraft, Draft } from "../use-draft.ts";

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
}

export function SettingsFields({
  parameters,
  draft: { settings },
  change,
}: SettingsFieldsProps): ReactNode {
  const get = (name: string): string | undefined => valueOf(settings, name);
  const set = (name: string, value?: string): void =>
    change({ settings: withSetting(settings, name, value) });
  const setCodec = (codec?: string): void =>
    change({
      settings: withSetting(withSetting(settings, COMPRESS, codec && "true"), CODEC, codec),
    });
  const controlled = new Set([
    REDUCERS,
    ENCODING,
    COMPRESS,
    CODEC,
    ...parameters.map(({ name }) => name),
  ]);
  const others = settings.filter((text) => !controlled.has(parseSetting(text).name));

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
          data={ENCODINGS}
          value={get(ENCODING) ?? ""}
          onChange={({ target }) => set(ENCODING, target.value || undefined)}
        />
        <NativeSelect
          label="Output codec"
          data={[{ label: "None", value: "" }, ...CODECS]}
          value={get(CODEC) ?? ""}
          onChange={({ target }) => setCodec(target.value || undefined)}
        />
      </Group>
      {others.length > 0 && (
        <Pill.Group>
          {others.map((text) => (
            <Pill
              key={text}
              withRemoveButton
              removeButtonProps={{
                "aria-label": `Remove ${text}`,
                "aria-hidden": false,
                tabIndex: 0,
              }}
              onRemove={() => set(parseSetting(text).name)}
            >
              {text}
            </Pill>
          ))}
        </Pill.Group>
      )}
    </>
  );
}
