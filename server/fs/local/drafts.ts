import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { joinPath, parentPath } from "../../../shared/paths.ts";
import { toNativePath } from "./native-path.ts";

const drafts = new Set<string>();
process.once("exit", () => drafts.forEach(discard));

/** Lends `work` a hidden path beside `path`, to rename. It is removed on a failure, or on exit. */
export async function withDraft(
  path: string,
  work: (draft: string) => Promise<void>,
): Promise<void> {
  const draft = joinPath(parentPath(path), `.${randomUUID()}._COPYING_`);
  drafts.add(draft);
  try {
    await work(draft);
    drafts.delete(draft);
  } catch (error) {
    discard(draft);
    throw error;
  }
}

function discard(draft: string): void {
  drafts.delete(draft);
  try {
    rmSync(toNativePath(draft), { force: true });
  } catch {
    // The error that stopped the work says more than this one would.
  }
}
