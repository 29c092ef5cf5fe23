/** A file as the editor can hold it, and what is needed to write it back as it was. */
export interface EditableText {
  /** With `\n` between lines, and no byte order mark. */
  readonly text: string;
  readonly byteOrderMark: string;
  readonly lineEnd: string;
  /** Saving gives every line the first one's end. */
  readonly hasMixedLineEnds: boolean;
}

/** Undefined unless the bytes are UTF-8 text, since saving anything else would damage it. */
export function toEditable(bytes: AllowSharedBufferSource): EditableText | undefined {
  let content: string;
  try {
    content = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    return undefined;
  }
  if (content.includes("\0")) return undefined;
  const byteOrderMark = content.startsWith("\uFEFF") ? "\uFEFF" : "";
  const lineEnds = [...new Set(content.match(/\r\n?|\n/g))];
  return {
    text: content.slice(byteOrderMark.length).replace(/\r\n?/g, "\n"),
    byteOrderMark,
    lineEnd: lineEnds.at(0) ?? "\n",
    hasMixedLineEnds: lineEnds.length > 1,
  };
}

export function toContent({ byteOrderMark, lineEnd }: EditableText, text: string): string {
  return byteOrderMark + text.replaceAll("\n", lineEnd);
}
