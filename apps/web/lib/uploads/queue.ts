import { isErrorKind, messageOf } from "../../../../shared/errors.ts";
import { joinPath } from "../../../../shared/paths.ts";
import { makeFolder } from "../files/api.ts";
import { freePath } from "../files/free-path.ts";
import { refreshFiles } from "../files/queries.ts";
import { Store } from "../store.ts";
import { chooseFiles, type PickedFiles } from "./picked-files.ts";
import { isSettled, type Upload } from "./upload.ts";

/** Browsers open six connections to a server, and the pages need the others. */
const FILES_AT_ONCE = 4;
const REDRAW_MILLISECONDS = 100;
const REFRESH_MILLISECONDS = 1000;

/** Every upload since the tray was last cleared. */
export const uploads = new Store<readonly Upload[]>([]);

const waiting: Upload[] = [];
let running = 0;
let nextId = 0;

const redraw = atMostEvery(REDRAW_MILLISECONDS, () => uploads.set([...uploads.get()]));
const refreshSoon = atMostEvery(REFRESH_MILLISECONDS, () => void refreshFiles());

export async function startUploads(folder: string, picked: PickedFiles): Promise<void> {
  const added = picked.files.map(({ path, file }): Upload => {
    const topFolder = path.includes("/") ? joinPath(folder, path.split("/")[0]) : undefined;
    return {
      id: nextId++,
      file,
      topFolder,
      path: joinPath(folder, path),
      overwrite: false,
      state: "waiting",
      sent: 0,
    };
  });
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
  if (running < FILES_AT_ONCE) void work();
}

export function replaceExisting(upload: Upload): void {
  upload.overwrite = true;
  enqueue(upload);
}

export async function keepBoth(upload: Upload): Promise<void> {
  upload.path = await freePath(upload.path);
  if (upload.state === "conflict") enqueue(upload);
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

async function work(): Promise<void> {
  running++;
  for (let upload; (upload = waiting.shift());) {
    if (upload.state === "waiting") await attempt(upload);
    redraw();
    refreshSoon();
  }
  if (--running === 0) await refreshFiles();
}

async function attempt(upload: Upload): Promise<void> {
  const controller = new AbortController();
  Object.assign(upload, { state: "sending", abort: () => controller.abort() });
  try {
    const { send } = await import("./send.ts");
    await send(upload, controller.signal, redraw);
    Object.assign(upload, { state: "done", sent: upload.file.size });
  } catch (error) {
    if (controller.signal.aborted) return;
    if (isErrorKind(error, "alreadyExists") && !upload.overwrite) {
      Object.assign(upload, { state: "conflict", sent: 0, resumeUrl: undefined });
    } else {
      Object.assign(upload, { state: "failed", problem: messageOf(error) });
    }
  }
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
