import { Autocomplete, Group, Stack, TextInput, type TextInputProps } from "@mantine/core";
import { X } from "lucide-react";
import { useState, type ReactNode } from "react";
import type { JobProperty } from "../../../../../shared/job-properties.ts";
import type { Setting } from "../../../../../shared/job-request.ts";
import type { Preflight } from "../../../../../shared/replay.ts";
import { IconButton } from "../../../ui/icon-button.tsx";
import { parseSetting, presentName, PROPERTIES, valueOf } from "../draft/settings.ts";
import classes from "./form.module.css";

interface PropertiesFieldProps {
  readonly settings: readonly Setting[];
  /** The names that have a control of their own. */
  readonly controlled: ReadonlySet<string>;
  readonly isStreaming: boolean;
  readonly notes: Preflight["notes"];
  readonly set: (name: string, value?: string) => void;
}

/** Any property, as with `-D`. Howdah's own are found by name, old name or meaning. */
export function PropertiesField({
  settings,
  controlled,
  isStreaming,
  notes,
  set,
}: PropertiesFieldProps): ReactNode {
  const [typed, setTyped] = useState("");
  const [added, setAdded] = useState({ name: "", count: 0 });
  const words = typed.toLowerCase().split(/\s+/);
  const offered = [...PROPERTIES]
    .filter(
      ([name, { isForStreaming }]) => !controlled.has(name) && (isStreaming || !isForStreaming),
    )
    .filter(([name, { aliases = [], meaning }]) =>
      words.every((word) => [name, ...aliases, meaning].join(" ").toLowerCase().includes(word)),
    )
    .map(([name]) => name);

  function add(text: string): void {
    const { name, value } = settingIn(text);
    setTyped("");
    if (name === "") return;
    const present = valueOf(settings, name);
    set(name, text.includes("=") ? value : (present ?? PROPERTIES.get(name)?.default ?? ""));
    setAdded({ name, count: added.count + 1 });
  }
  // At its "=" a name becomes a field, and the typing goes on there.
  const type = (text: string): void =>
    text.includes("=") && !controlled.has(settingIn(text).name) ? add(text) : setTyped(text);

  return (
    <Stack gap={8}>
      {settings
        .filter(({ name }) => !controlled.has(name))
        .map(({ name, value }) => (
          <Group key={name} gap={4} wrap="nowrap" align="flex-start">
            <PropertyValue
              key={name === added.name ? added.count : 0}
              name={name}
              value={value}
              note={notes.find((note) => note.name === name)?.note}
              isNew={name === added.name}
              onChange={(text) => set(name, text)}
            />
            <IconButton icon={X} size={24} label={`Remove ${name}`} onClick={() => set(name)} />
          </Group>
        ))}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          add(typed);
        }}
      >
        <Autocomplete
          aria-label="Add a property"
          placeholder="Add a property, or name=value"
          spellCheck={false}
          autoCapitalize="none"
          comboboxProps={{ shadow: "md" }}
          maxDropdownHeight={300}
          data={offered}
          filter={({ options }) => options}
          renderOption={({ option }) => (
            <div className={classes.property}>
              <code>{option.value}</code>
              <small>{PROPERTIES.get(option.value)?.meaning}</small>
            </div>
          )}
          value={typed}
          onChange={type}
          // Mantine puts the choice in the box after it has told of it.
          onOptionSubmit={(name) => queueMicrotask(() => add(name))}
          onBlur={() => typed.includes("=") && add(typed)}
        />
      </form>
    </Stack>
  );
}

function settingIn(text: string): Setting {
  const { name, value } = parseSetting(text.replace(/^\s*-D\s*/, ""));
  return { name: presentName(name), value };
}

interface PropertyValueProps extends Setting {
  readonly note: string | undefined;
  readonly isNew: boolean;
  readonly onChange: (value: string) => void;
}

function PropertyValue({ name, value, note, isNew, onChange }: PropertyValueProps): ReactNode {
  const property = PROPERTIES.get(name);
  const choices = choicesOf(property);
  const shared = {
    flex: 1,
    miw: 0,
    size: "xs",
    label: <code>{name}</code>,
    labelProps: { style: { overflowWrap: "anywhere" } },
    description: note ?? property?.meaning,
    descriptionProps: { c: note && "yellow" },
    inputWrapperOrder: ["label", "input", "description"],
    autoFocus: isNew,
    spellCheck: false,
    value,
  } satisfies TextInputProps;
  return choices ? (
    <Autocomplete
      {...shared}
      data={choices}
      filter={({ options }) => options}
      onChange={onChange}
    />
  ) : (
    <TextInput
      {...shared}
      onFocus={({ target }) => value === property?.default && target.select()}
      onChange={({ target }) => onChange(target.value)}
    />
  );
}

function choicesOf({ allowed }: Partial<JobProperty> = {}): readonly string[] | undefined {
  if (allowed === "boolean") return ["true", "false"];
  return allowed && "length" in allowed ? allowed : undefined;
}
