import { EditorState, StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useEffectEvent, useRef, type ReactNode } from "react";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import type { Diagnostic } from "../../../../../shared/job-events.ts";
import { toastError } from "../../../ui/toast.tsx";
import { editorSetup, markLine } from "./editor-setup.ts";
import { languageFor } from "./languages.ts";
import classes from "./code-editor.module.css";

interface CodeEditorProps {
  /** Its text is read once. From then on, the editor is where it changes. */
  readonly file: SourceFile;
  readonly isModule: boolean;
  readonly isReadOnly: boolean;
  readonly failedAt: Diagnostic["source"];
  readonly onChange: (text: string) => void;
}

export function CodeEditor({
  file,
  isModule,
  isReadOnly,
  failedAt,
  onChange,
}: CodeEditorProps): ReactNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const tell = useEffectEvent(onChange);
  const firstText = useEffectEvent(() => file.text);

  useEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: firstText(),
      extensions: [
        editorSetup,
        EditorState.readOnly.of(isReadOnly),
        EditorView.contentAttributes.of({ "aria-label": `Code of ${file.name}`, tabindex: "0" }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) tell(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    languageFor(file.name, isModule).then(
      (language) => editor.dispatch({ effects: StateEffect.appendConfig.of(language) }),
      toastError,
    );
    return () => editor.destroy();
  }, [file.name, isModule, isReadOnly]);

  useEffect(() => {
    const editor = view.current!;
    const { doc } = editor.state;
    const line =
      failedAt?.file === file.name && failedAt.line <= doc.lines ? failedAt.line : undefined;
    const show =
      line && !editor.hasFocus
        ? [EditorView.scrollIntoView(doc.line(line).from, { yMargin: 60 })]
        : [];
    editor.dispatch({ effects: [markLine.of(line), ...show] });
  }, [failedAt, file.name]);

  return <div ref={parent} className={classes.editor} />;
}
