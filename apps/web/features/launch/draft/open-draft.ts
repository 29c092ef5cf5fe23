import { HowdahError } from "../../../../../shared/errors.ts";
import type { EarlierRun } from "../../../../../shared/job-code.ts";
import { parentPath } from "../../../../../shared/paths.ts";
import { getJson } from "../../../lib/http.ts";
import { FIRST_EXAMPLE } from "../../../lib/launching.ts";
import { storedSideFile, type Draft } from "./draft.ts";
import { readJobFiles } from "./job-files.ts";
import { keptDraft } from "./kept-drafts.ts";
import { effective, parseSetting } from "./settings.ts";

/** The draft that a `launchLink` stands for. */
export async function openDraft(params: URLSearchParams): Promise<Draft> {
  const start = await startOf(params);
  return {
    ...start,
    example: params.get("example") ?? start.example ?? FIRST_EXAMPLE,
    inputs: params.has("input") ? params.getAll("input") : (start.inputs ?? []),
    sideFiles: [...(start.sideFiles ?? []), ...params.getAll("file").map(storedSideFile)],
    output: params.get("output") ?? start.output,
    settings: effective([
      ...effective(start.settings ?? []),
      ...params.getAll("D").map(parseSetting),
    ]),
  };
}

async function startOf(params: URLSearchParams): Promise<Partial<Draft>> {
  const [id, run, path] = ["draft", "from", "open"].map((name) => params.get(name));
  if (run) return getJson<EarlierRun>(`/api/jobs/${encodeURIComponent(run)}/code`);
  if (path) return { code: await readJobFiles(path), folder: parentPath(path) };
  if (!id) return {};
  const kept = keptDraft(id);
  if (kept) return kept.draft;
  throw new HowdahError(
    "notFound",
    "This draft is not here. A draft stays in the browser that it was written in: to pass a job on, save it as a file or launch it.",
  );
}
