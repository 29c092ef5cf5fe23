import { isErrorKind, messageOf } from "../../../../shared/errors.ts";
import { joinPath } from "../../../../shared/paths.ts";
import { makeFolder } from "../files/api.ts";
import { freePath } from "../files/free-path.ts";
import { refreshFiles } from "../files/queries.ts";
import { Store } from "../store.ts";
import { chooseFiles, type PickedFiles } from "./picked-files.ts";
import type * as Sender from "./send.ts";
import { isSettled, isSmall, type Upload } from "./upload.ts";

/**
 * Browsers open six connections to a server, and the pages need some, so four large files go at
 * once. A small one spends most of its time outside any connection, so it counts for less.
 */
const SLOTS = 16;
const SLOTS_OF_LARGE_FILE = 4;
const REDRAW_MILLISECONDS = 200;
const REFRESH_MILLISECONDS = 1000;

/** Every upload since the tray was last cleared. */
export const uploads = new Store<readonly Upload[]>([]);

const waiting: Upload[] = [];
let busySlots = 0;
let sender: typeof Sender | undefined;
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
      ifTaken: "ask",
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
  startWaiting();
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
  while (waiting.length > 0 && busySlots < SLOTS) {
    const upload = waiting.shift()!;
    if (upload.state === "waiting") void occupySlots(upload);
  }
}

async function occupySlots(upload: Upload): Promise<void> {
  const slots = isSmall(upload) ? 1 : SLOTS_OF_LARGE_FILE;
  busySlots += slots;
  await attempt(upload);
  busySlots -= slots;
  startWaiting();
  redraw();
  if (busySlots > 0) refreshSoon();
  else await refreshFiles();
}

async function attempt(upload: Upload): Promise<void> {
  const controller = new AbortController();
  Object.assign(upload, { state: "sending", abort: () => controller.abort() });
  try {
    sender ??= await import("./send.ts");
    if (upload.ifTaken === "rename")
      Object.assign(upload, { path: await freePath(upload.path), ifTaken: "ask" });
    await sender.send(upload, controller.signal, redraw);
    Object.assign(upload, { state: "done", sent: upload.file.size });
  } catch (error) {
    if (controller.signal.aborted) return;
    if (isErrorKind(error, "alreadyExists") && upload.ifTaken === "ask") {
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
