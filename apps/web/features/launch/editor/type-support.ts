import {
  autocompletion,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import { linter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { wrap } from "comlink";
import type { Description, TypeService } from "./type-service.worker.ts";

const NAME = /[\p{ID_Continue}$]*/u;
/** CodeMirror's icons for TypeScript's kinds. */
const ICONS: Readonly<Record<string, string>> = {
  const: "constant",
  let: "variable",
  var: "variable",
  parameter: "variable",
  alias: "variable",
  string: "text",
};

const service = wrap<TypeService>(
  new Worker(new URL("./type-service.worker.ts", import.meta.url), { type: "module" }),
);

/** Completion, type errors and descriptions under the pointer. None of it runs the code. */
export const typeSupport: Extension = [
  autocompletion({ override: [complete] }),
  linter(
    async ({ state }) =>
      (await service.problems(state.doc.toString())).map((problem) => ({
        ...problem,
        severity: "error" as const,
      })),
    { delay: 400 },
  ),
  hoverTooltip(async ({ state }, pos) => {
    const description = await service.describe(state.doc.toString(), pos);
    return description ? { pos, above: true, create: () => ({ dom: render(description) }) } : null;
  }),
];

async function complete(context: CompletionContext): Promise<CompletionResult | null> {
  const { state, pos, explicit } = context;
  const word = context.matchBefore(NAME)!;
  if (!explicit && (word.text === "" ? !context.matchBefore(/[."']/) : /^\d/.test(word.text)))
    return null;
  const code = state.doc.toString();
  const entries = await service.completions(code, pos);
  // After a closing quote, only Enter or a comma is wanted.
  const isQuote = !explicit && context.matchBefore(/["']/);
  return {
    from: word.from,
    validFor: new RegExp(`^${NAME.source}$`, "u"),
    options: entries
      .filter(({ kind }) => kind !== "warning" && (!isQuote || kind === "string"))
      .map(({ name, kind, rank }) => ({
        label: name,
        type: ICONS[kind] ?? kind,
        boost: -rank,
        async info() {
          const description = await service.describeCompletion(code, pos, name);
          return description && description.signature !== name ? render(description) : null;
        },
      })),
  };
}

function render({ signature, documentation }: Description): HTMLElement {
  const element = (tag: string, textContent: string): HTMLElement =>
    Object.assign(document.createElement(tag), { textContent });
  const box = Object.assign(document.createElement("div"), { className: "cm-description" });
  box.append(element("code", signature), documentation && element("p", documentation));
  return box;
}
