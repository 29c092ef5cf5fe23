import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
} from "@codemirror/autocomplete";
import { indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  indentOnInput,
  syntaxHighlighting,
} from "@codemirror/language";
import { lintKeymap } from "@codemirror/lint";
import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, keymap, tooltips, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";

const colors = HighlightStyle.define([
  { tag: [tags.keyword, tags.operatorKeyword], color: "var(--code-keyword)" },
  { tag: [tags.string, tags.regexp, tags.special(tags.string)], color: "var(--hd-success)" },
  { tag: [tags.number, tags.bool, tags.null, tags.escape], color: "var(--hd-warning)" },
  {
    tag: [
      tags.function(tags.variableName),
      tags.function(tags.propertyName),
      tags.standard(tags.name),
    ],
    color: "var(--code-function)",
  },
  { tag: [tags.definition(tags.propertyName), tags.typeName], color: "var(--hd-accent)" },
  { tag: [tags.comment, tags.meta], color: "var(--hd-dimmed)" },
]);

/** Marks the line at which a run failed, until the next edit. */
export const markLine = StateEffect.define<number | undefined>();

const markedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { docChanged, effects, newDoc }) {
    const effect = effects.findLast((each) => each.is(markLine));
    if (!effect) return docChanged ? Decoration.none : marks;
    const line = effect.value as number | undefined;
    if (line === undefined) return Decoration.none;
    return Decoration.set(
      Decoration.line({ class: "cm-failedLine" }).range(newDoc.line(line).from),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const editorSetup: Extension = [
  indentOnInput(),
  bracketMatching(),
  closeBrackets(),
  autocompletion(),
  tooltips({ position: "fixed" }),
  syntaxHighlighting(colors),
  markedLine,
  keymap.of([
    ...closeBracketsKeymap,

    ...lintKeymap,
    { key: "Tab", run: acceptCompletion },
    indentWithTab,
  ]),
];
