import { useState } from "react";
import { NavigationType, useLocation, useNavigate, useNavigationType } from "react-router";
import { FIRST_EXAMPLE } from "../../lib/launching.ts";
import { launchLink, type LaunchPreset } from "../../lib/links.ts";

/** The job being put together. With no output, a fresh folder is proposed. */
export interface Draft extends LaunchPreset {
  readonly example: string;
  readonly inputs: readonly string[];
  readonly sideFiles: readonly string[];
  readonly settings: readonly string[];
}

export type ChangeDraft = (changes: Partial<Draft>) => void;

/** The draft starts from the address and is written back to it, so a link or a reload keeps it. */
export function useDraft(): [Draft, ChangeDraft] {
  const location = useLocation();
  const navigate = useNavigate();
  const isOwnChange = useNavigationType() === NavigationType.Replace;
  const [draft, setDraft] = useState(() => parseDraft(location.search || location.hash));
  const [seen, setSeen] = useState(location);
  if (seen !== location) {
    setSeen(location);
    if (!isOwnChange) setDraft(parseDraft(location.search || location.hash));
  }

  function change(changes: Partial<Draft>): void {
    const next = { ...draft, ...changes };
    setDraft(next);
    void navigate(launchLink(next), { replace: true });
  }
  return [draft, change];
}

function parseDraft(text: string): Draft {
  const params = new URLSearchParams(text.slice(1));
  return {
    example: params.get("example") ?? FIRST_EXAMPLE,
    inputs: params.getAll("input"),
    sideFiles: params.getAll("file"),
    output: params.get("output") ?? undefined,
    settings: params.getAll("D"),
  };
}
