import { StateEffect } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { useEffect, useState, type ReactNode } from "react";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import type { Diagnostic } from "../../../../../shared/job-events.ts";
import { TextEditor } from "../../../ui/text-editor.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { editorSetup, markLine } from "./editor-setup.ts";
import { languageFor } from "./languages.ts";

interface CodeEditorProps {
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
  const [editor, setEditor] = useState<EditorView>();

  function start(view: EditorView): void {
    setEditor(view);
    languageFor(file.name, isModule).then(
      (language) => view.dispatch({ effects: StateEffect.appendConfig.of(language) }),
      toastError,
    );
  }

  useEffect(() => {
    if (!editor) return;
    const { doc } = editor.state;
    const line =
      failedAt?.file === file.name && failedAt.line <= doc.lines ? failedAt.line : undefined;
    const show =
      line && !editor.hasFocus
        ? [EditorView.scrollIntoView(doc.line(line).from, { yMargin: 60 })]
        : [];
    editor.dispatch({ effects: [markLine.of(line), ...show] });
  }, [editor, failedAt, file.name]);

  return (
    <TextEditor
      label={`Code of ${file.name}`}
      text={file.text}
      setup={editorSetup}
      isReadOnly={isReadOnly}
      onReady={start}
      onChange={(text) => onChange(text.toString())}
    />
  );
}
