import { useState, type ChangeEvent } from "react";

interface TypedProps {
  readonly value: string;
  readonly onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  readonly onBlur: () => void;
}

/**
 * Props for an input whose value lives in the address. The address changes a moment late, which
 * would move the caret and break a Chinese input method, so the text is held here while it is typed.
 */
export function useTyped(value: string, onChange: (value: string) => void): TypedProps {
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? value,
    onChange({ target }) {
      setTyped(target.value);
      onChange(target.value);
    },
    onBlur: () => setTyped(undefined),
  };
}
