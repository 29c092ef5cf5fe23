import { useRef, useState } from "react";
import { useNavigate } from "react-router";
import { launchLink } from "../../../lib/links.ts";
import type { ChangeDraft, Draft } from "./draft.ts";
import { keepDraft, newDraftId } from "./kept-drafts.ts";
import { formatSetting } from "./settings.ts";

interface DraftState {
  readonly draft: Draft;
  readonly change: ChangeDraft;
  /** False if a reload would lose the latest changes. */
  readonly isKept: boolean;
}

/**
 * Keeps each change for a reload. A draft with code goes to the browser's storage, and the address
 * only names it; one without is all in the address, so that it can be sent as a link.
 */
export function useDraft(opened: Draft, openedId: string | null): DraftState {
  const navigate = useNavigate();
  const [state, setState] = useState({ draft: opened, isKept: true });
  // A change may come after a wait, from a callback that saw an older draft.
  const latest = useRef({ draft: opened, id: openedId, link: "" });

  const change: ChangeDraft = (changes) => {
    const before = latest.current.draft;
    const draft = { ...before, ...(typeof changes === "function" ? changes(before) : changes) };
    const id = draft.code ? (latest.current.id ?? newDraftId()) : null;
    const isKept = id === null || keepDraft(id, draft);
    const link = id === null ? exampleLink(draft) : launchLink({ draft: id });
    const isNewLink = isKept && link !== latest.current.link;
    latest.current = { draft, id, link: isNewLink ? link : latest.current.link };
    setState({ draft, isKept });
    if (isNewLink) void navigate(link, { replace: true });
  };
  return { ...state, change };
}

function exampleLink({ example, inputs, sideFiles, output, settings }: Draft): string {
  return launchLink({
    example,
    inputs,
    output,
    sideFiles: sideFiles.flatMap((file) => ("path" in file ? file.path : [])),
    settings: settings.map(formatSetting),
  });
}
