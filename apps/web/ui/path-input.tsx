import { Combobox, TextInput, useCombobox, type TextInputProps } from "@mantine/core";
import type { KeyboardEvent, ReactNode } from "react";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName } from "../../../shared/paths.ts";
import { useCompletions } from "../lib/files/completion.ts";
import { FileIcon } from "./file-icon.tsx";

interface PathInputProps extends Omit<TextInputProps, "value" | "onChange"> {
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** The folder that a relative path starts from. */
  readonly base: string;
  readonly foldersOnly?: boolean;
  /** Told of a file chosen from the list. Choosing a folder goes on to offer what is in it. */
  readonly onChooseFile?: (path: string) => void;
  /** Keeps the list open, in the flow of the page. */
  readonly browse?: boolean;
}

/** A box for a path, which offers names as they are typed. Tab takes the first. */
export function PathInput(props: PathInputProps): ReactNode {
  const { value, onChange, base, foldersOnly, onChooseFile, browse, ...inputProps } = props;
  const combobox = useCombobox({ opened: browse || undefined });
  const offered = useCompletions(value, base).filter(
    ({ type }) => !foldersOnly || type === "DIRECTORY",
  );

  function change(text: string): void {
    onChange(text);
    combobox.resetSelectedOption();
    combobox.openDropdown();
  }

  function choose(text: string): void {
    change(text);
    if (!text.endsWith("/")) onChooseFile?.(text);
  }

  function completeOnTab(event: KeyboardEvent<HTMLInputElement>): void {
    inputProps.onKeyDown?.(event);
    const first = offered.at(0);
    const isPartial = first && /[^/]$/.test(value) && textOf(first) !== value;
    if (event.key !== "Tab" || event.shiftKey || !isPartial) return;
    event.preventDefault();
    change(textOf(first));
  }

  const options = (
    <Combobox.Options
      aria-label="Matching names"
      tabIndex={browse ? 0 : undefined}
      mah={264}
      style={{ overflowY: "auto" }}
    >
      {offered.map((status) => (
        <Combobox.Option
          key={status.path}
          value={textOf(status)}
          style={{ display: "flex", gap: 8, alignItems: "center" }}
        >
          <FileIcon status={status} />
          {baseName(status.path)}
        </Combobox.Option>
      ))}
    </Combobox.Options>
  );
  const Target = browse ? Combobox.EventsTarget : Combobox.Target;
  return (
    <Combobox store={combobox} onOptionSubmit={choose} shadow="md">
      <Target>
        <TextInput
          {...inputProps}
          value={value}
          spellCheck={false}
          autoCapitalize="none"
          onChange={(event) => change(event.target.value)}
          onKeyDown={completeOnTab}
          onFocus={({ target }) => {
            combobox.openDropdown();
            // A long path is told by its end.
            target.scrollLeft = target.scrollWidth;
          }}
          onBlur={(event) => {
            combobox.closeDropdown();
            inputProps.onBlur?.(event);
          }}
        />
      </Target>
      {browse ? (
        options
      ) : (
        <Combobox.Dropdown hidden={offered.length === 0}>{options}</Combobox.Dropdown>
      )}
    </Combobox>
  );
}

function textOf({ path, type }: FileStatus): string {
  return type === "DIRECTORY" ? `${path}/` : path;
}
