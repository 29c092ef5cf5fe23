import { TextInput } from "@mantine/core";
import { Search } from "lucide-react";
import type { ReactNode } from "react";
import { useTyped } from "../../../lib/use-typed.ts";
import { useUrlState } from "../../../lib/use-url-state.ts";

/** Whether some texts hold every word in the search box, in any case. */
export function useSearch(): (...texts: (string | undefined)[]) => boolean {
  const [search] = useUrlState("q");
  const words = search.toLowerCase().match(/\S+/g) ?? [];
  return (...texts) => {
    const text = texts.join("\n").toLowerCase();
    return words.every((word) => text.includes(word));
  };
}

export function SearchBox({ label }: { readonly label: string }): ReactNode {
  const [search, setSearch] = useUrlState("q");
  return (
    <TextInput
      type="search"
      aria-label={label}
      placeholder={label}
      leftSection={<Search size={15} />}
      flex="1 1 200px"
      maw={420}
      {...useTyped(search, setSearch)}
    />
  );
}
