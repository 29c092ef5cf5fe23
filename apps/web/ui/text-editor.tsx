import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { highlightSelectionMatches, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import classes from "./text-editor.module.css";

const BASICS: Extension = [
  lineNumbers(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSpecialChars(),
  highlightSelectionMatches(),
  history(),
  // Mod-Enter is left to the page.
  keymap.of([
    ...defaultKeymap.filter(({ key }) => key !== "Mod-Enter"),
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

interface TextEditorProps {
  readonly label: string;
  /** Read once. From then on, the editor is where the text changes. */
  readonly text: string | Text;
  readonly setup: Extension;
  readonly isReadOnly: boolean;
  readonly onReady: (view: EditorView) => void;
  readonly onChange: (text: Text) => void;
}

/** It draws only the lines in view, so a long text is as quick as a short one. */
export function TextEditor(props: TextEditorProps): ReactNode {
  const { label, setup, isReadOnly } = props;
  const parent = useRef<HTMLDivElement>(null);
  const latest = useEffectEvent(() => props);
  useEffect(() => {
    const view = new EditorView({
      parent: parent.current!,
      doc: latest().text,
      extensions: [
        setup,
        BASICS,
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest().onChange(state.doc);
        }),
      ],
    });
    latest().onReady(view);
    return () => view.destroy();
  }, [label, setup, isReadOnly]);
  return <div ref={parent} className={classes.editor} />;
}
