import { joinPath } from "../../../../shared/paths.ts";
import { makeFolder } from "../files/api.ts";
import { refreshFiles } from "../files/queries.ts";
import { Store } from "../store.ts";
import { attempt } from "./attempt.ts";
import { chooseFiles, type PickedFiles } from "./picked-files.ts";
import { isSettled, type Upload } from "./upload.ts";

/** Browsers open six connections to a server, and the pages need some. */
const REQUESTS_AT_ONCE = 4;
const BATCH_FILES = 100;
const BATCH_BYTES = 2 ** 20;
const REDRAW_MILLISECONDS = 200;
const REFRESH_MILLISECONDS = 1000;

/** Every upload since the tray was last cleared. */
export const uploads = new Store<readonly Upload[]>([]);

const waiting: Upload[] = [];
let requests = 0;
let nextId = 0;

const redraw = atMostEvery(REDRAW_MILLISECONDS, () => uploads.set([...uploads.get()]));
const refreshSoon = atMostEvery(REFRESH_MILLISECONDS, () => void refreshFiles());

export async function startUploads(folder: string, picked: PickedFiles): Promise<void> {
  const added: Upload[] = [];
  for (const { path, file } of picked.files) {
    // Chrome waits for the disk as each size is first read, so the page is given turns to draw.
    if (added.length % BATCH_FILES === BATCH_FILES - 1)
      await new Promise((resolve) => setTimeout(resolve));
    added.push({
      id: nextId++,
      file,
      size: file.size,
      topFolder: path.includes("/") ? joinPath(folder, path.split("/")[0]) : undefined,
      path: joinPath(folder, path),
      ifTaken: "ask",
      state: "waiting",
      sent: 0,
    });
  }
  const earlier = uploads.get().every(isSettled) ? [] : uploads.get();
  uploads.set([...earlier, ...added]);
  for (const upload of added) enqueue(upload);
  for (const path of picked.emptyFolders) await makeFolder(joinPath(folder, path));
  if (picked.emptyFolders.length > 0) await refreshFiles();
}

export async function uploadChosen(folder: string, kind: "files" | "folder"): Promise<void> {
  await startUploads(folder, await chooseFiles(kind));
}

export function enqueue(upload: Upload): void {
  Object.assign(upload, { state: "waiting", problem: undefined });
  waiting.push(upload);
  redraw();
  // Those that are queued together leave together.
  queueMicrotask(startWaiting);
}

export function resolveConflict(upload: Upload, ifTaken: Upload["ifTaken"]): void {
  enqueue(Object.assign(upload, { ifTaken }));
}

export function cancel(upload: Upload): void {
  if (isSettled(upload)) return;
  upload.state = "cancelled";
  upload.abort?.();
  redraw();
}

export function clearUploads(): void {
  uploads.get().forEach(cancel);
  uploads.set([]);
}

function startWaiting(): void {
  while (waiting.length > 0 && requests < REQUESTS_AT_ONCE) void occupy(takeBatch());
}

/** The next file, with those after it if they are all small. */
function takeBatch(): Upload[] {
  let bytes = 0;
  const end = waiting.findIndex(
    ({ size }, index) => index === BATCH_FILES || (bytes += size) > BATCH_BYTES,
  );
  const batch = waiting.splice(0, end < 0 ? waiting.length : Math.max(1, end));
  return batch.filter(({ state }) => state === "waiting");
}

async function occupy(batch: readonly Upload[]): Promise<void> {
  if (batch.length === 0) return;
  requests++;
  await attempt(batch, redraw);
  requests--;
  startWaiting();
  redraw();
  if (requests > 0) refreshSoon();
  else await refreshFiles();
}

function atMostEvery(milliseconds: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    timer ??= window.setTimeout(() => {
      timer = undefined;
      action();
    }, milliseconds);
  };
}
