import { useWindowEvent } from "@mantine/hooks";

/** By `KeyboardEvent.key`, with "Mod+" before it for Ctrl or ⌘, and "Alt+" for Alt. */
type KeyBindings = Readonly<Record<string, ((event: KeyboardEvent) => unknown) | undefined>>;

const TAKES_ALL_KEYS =
  "input:not([type=checkbox]), textarea, select, [role=textbox], [role=menu], [role=tab]";
const TAKES_ENTER_AND_SPACE = "a, button, input, summary";

/** Shortcuts for the whole page, which rest while the user types or a dialog is open. */
export function useKeys(bindings: KeyBindings): void {
  useWindowEvent("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const target = event.target as Element;
    const isTaken =
      event.defaultPrevented ||
      document.querySelector("[role=dialog]") ||
      target.closest(TAKES_ALL_KEYS) ||
      ((key === "Enter" || key === " ") && target.closest(TAKES_ENTER_AND_SPACE));
    const run = bindings[`${ctrlKey || metaKey ? "Mod+" : ""}${altKey ? "Alt+" : ""}${key}`];
    if (isTaken || !run) return;
    event.preventDefault();
    run(event);
  });
}
