import { HowdahError } from "../../../../../shared/errors.ts";
import type { JobCode } from "../../../../../shared/job-code.ts";
import type { SourceFile } from "../../../../../shared/job-details.ts";
import type { StreamingProgram } from "../../../../../shared/job-request.ts";
import { baseName, joinPath, parentPath } from "../../../../../shared/paths.ts";
import { getStatus, listFolder, MAX_ROWS, readFile } from "../../../lib/files/api.ts";
import { toEditable } from "../../../lib/files/editable-text.ts";
import { formatBytes } from "../../../lib/format.ts";

/** Saved beside a streaming job's scripts, to hold what they do not say. */
const MANIFEST = "streaming.json";
const MODULE = /\.[cm]?[jt]s$/i;
const MAX_BYTES = 2 ** 20;
/** The last such word in a name, so that `heatmap_reducer.py` is a reducer. */
const STAGE_WORD = /^(.*)(map|combin|reduc)(?:per|er?)?/is;
const STAGES = { mapper: "map", combiner: "combin", reducer: "reduc" };

export const JOB_FILE_ENDINGS = [".ts", ".js", ".py", ".sh"];

interface Manifest extends Omit<StreamingProgram, "kind"> {
  readonly scripts: readonly string[];
}

export function isJobFile(path: string): boolean {
  return JOB_FILE_ENDINGS.some((ending) => path.toLowerCase().endsWith(ending));
}

/** What saving writes, and `readJobFiles` reads back. */
export function filesToSave({ program, sources }: JobCode): readonly SourceFile[] {
  if (program.kind !== "streaming") return sources;
  const { kind: _, ...commands } = program;
  const manifest: Manifest = { ...commands, scripts: sources.map(({ name }) => name) };
  return [...sources, { name: MANIFEST, text: `${JSON.stringify(manifest, undefined, 2)}\n` }];
}

/** A job file, or a script with the others of its job. */
export async function readJobFiles(path: string): Promise<JobCode> {
  const [folder, name] = [parentPath(path), baseName(path)];
  const saved = await readManifest(folder);
  const isListed = saved?.scripts.includes(name);
  if (!isListed && MODULE.test(name)) {
    return { program: { kind: "source" }, sources: [{ name, text: await readText(path) }] };
  }
  const { scripts, ...commands } = saved && isListed ? saved : await byNames(folder, name);
  const sources = scripts.map(async (script) => ({
    name: script,
    text: await readText(joinPath(folder, script)),
  }));
  return { program: { ...commands, kind: "streaming" }, sources: await Promise.all(sources) };
}

async function readManifest(folder: string): Promise<Manifest | undefined> {
  const path = joinPath(folder, MANIFEST);
  if (!(await getStatus(path))) return undefined;
  const text = await readText(path);
  try {
    const manifest = JSON.parse(text) as Manifest;
    return { ...manifest, scripts: manifest.scripts.map(String) };
  } catch {
    throw new HowdahError(
      "invalidJob",
      `${path} is not JSON with a list of "scripts". Mend it or delete it.`,
    );
  }
}

/** `wc_mapper.py` goes with `wc_reducer.py`: the names differ only in their stage. */
async function byNames(folder: string, name: string): Promise<Manifest> {
  const family = (file: string): string => file.toLowerCase().replace(STAGE_WORD, "$1*");
  const { entries } = await listFolder({ path: folder, filter: family(name), limit: MAX_ROWS });
  const others = entries
    .map(({ path }) => baseName(path))
    .filter((other) => family(other) === family(name));
  const [mapper, combiner, reducer] = Object.values(STAGES).map((word) =>
    [name, ...others].find((file) => STAGE_WORD.exec(file)?.[2].toLowerCase() === word),
  );
  const stages = mapper || combiner || reducer ? { mapper, combiner, reducer } : { mapper: name };
  const used = Object.entries(stages).flatMap(([stage, file]) => (file ? { stage, file } : []));
  return {
    ...Object.fromEntries(used.map(({ stage, file }) => [stage, commandFor(file)])),
    scripts: [...new Set(used.map(({ file }) => file))],
  };
}

/** Streaming splits a command at spaces. */
export function commandFor(script: string): string {
  return script.includes(" ") ? `'${script}'` : script;
}

async function readText(path: string): Promise<string> {
  if (((await getStatus(path))?.length ?? 0) > MAX_BYTES) {
    throw new HowdahError(
      "invalidJob",
      `${path} is over ${formatBytes(MAX_BYTES)}, too large to edit here. Run it with the howdah command.`,
    );
  }
  // With the line ends that the editor shows, so that what runs is what is seen.
  const editable = toEditable(await readFile(path));
  if (editable) return editable.text;
  throw new HowdahError(
    "invalidJob",
    `${path} is not UTF-8 text. Save it as UTF-8, then upload it again.`,
  );
}
