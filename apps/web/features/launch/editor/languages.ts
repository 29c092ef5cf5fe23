import { indentUnit, StreamLanguage } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

/** Each is fetched when a file first needs it. Only a job module, not a script, has the job API. */
export async function languageFor(fileName: string, isModule: boolean): Promise<Extension> {
  if (isModule || /\.[cm]?js$/i.test(fileName)) {
    const [{ javascript }, types] = await Promise.all([
      import("@codemirror/lang-javascript"),
      isModule ? import("./type-support.ts") : undefined,
    ]);
    return [javascript({ typescript: true }), types?.typeSupport ?? []];
  }
  if (/\.py$/i.test(fileName)) {
    return [(await import("@codemirror/lang-python")).python(), indentUnit.of("    ")];
  }
  if (/\.(ba)?sh$/i.test(fileName)) {
    return StreamLanguage.define((await import("@codemirror/legacy-modes/mode/shell")).shell);
  }
  return [];
}
