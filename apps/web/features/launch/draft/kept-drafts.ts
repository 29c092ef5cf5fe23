import type { Draft } from "./draft.ts";

const PREFIX = "howdah.draft.";
/** Of drafts whose code is also in a file, an example or the history. They serve the Back button. */
const MAX_SPARE = 10;

export interface KeptDraft {
  readonly id: string;
  readonly time: number;
  readonly draft: Draft;
}

export function newDraftId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function keptDraft(id: string): KeptDraft | undefined {
  const text = localStorage.getItem(PREFIX + id);
  return text === null ? undefined : (JSON.parse(text) as KeptDraft);
}

/** The newest first. */
export function keptDrafts(): KeptDraft[] {
  return Object.keys(localStorage)
    .flatMap((key) => (key.startsWith(PREFIX) && keptDraft(key.slice(PREFIX.length))) || [])
    .sort((a, b) => b.time - a.time);
}

/** False if the browser has no room for it. Unsaved code is never dropped to make room. */
export function keepDraft(id: string, draft: Draft): boolean {
  try {
    if (localStorage.getItem(PREFIX + id) === null) {
      const spare = keptDrafts().filter((kept) => !kept.draft.isUnsaved);
      for (const kept of spare.slice(MAX_SPARE - 1)) discardDraft(kept.id);
    }
    localStorage.setItem(PREFIX + id, JSON.stringify({ id, time: Date.now(), draft }));
    return true;
  } catch {
    return false;
  }
}

export function discardDraft(id: string): void {
  localStorage.removeItem(PREFIX + id);
}
