// Every URL through which the pages reach files. What Hadoop has an API for goes by WebHDFS,
// unless it would take a request for each of many files.
import { isErrorKind } from "../../../../shared/errors.ts";
import type { FileChecksum, FileStatus } from "../../../../shared/file-status.ts";
import { freePath } from "../../../../shared/free-path.ts";
import { encodePath, joinPath } from "../../../../shared/paths.ts";
import type {
  BlockReport,
  FolderPage,
  FolderSort,
  FsckReport,
  PathOutcome,
  SearchResult,
  StorageReport,
  TrashListing,
  UsageNode,
} from "../../../../shared/storage-api.ts";
import { getJson, request, sendJson, withQuery, type QueryParams } from "../http.ts";
import { placePrefix } from "../place.ts";

/** A route of the file system that the page is on. */
export function here(route: string): string {
  return placePrefix() + route;
}

export const UPLOADS_URL = here("/api/uploads");
/** The most rows that one request may ask for. */
export const MAX_ROWS = 1000;

function webHdfs(op: string, path: string, params?: QueryParams): string {
  return withQuery(here(`/webhdfs/v1${encodePath(path)}`), { op, ...params });
}

export async function getHome(): Promise<string> {
  return (await getJson<{ Path: string }>(webHdfs("GETHOMEDIRECTORY", "/"))).Path;
}

export async function getTrashRoot(): Promise<string> {
  return (await getJson<{ Path: string }>(webHdfs("GETTRASHROOT", "/"))).Path;
}

/** Null if nothing is there. */
export async function getStatus(path: string, signal?: AbortSignal): Promise<FileStatus | null> {
  try {
    const answer = await getJson<{ FileStatus: FileStatus }>(
      webHdfs("GETFILESTATUS", path),
      signal,
    );
    return { ...answer.FileStatus, path };
  } catch (error) {
    if (isErrorKind(error, "fileNotFound", "parentNotDirectory")) return null;
    throw error;
  }
}

/** `path`, with a number in its name if it is taken. */
export function findFreePath(path: string): Promise<string> {
  return freePath(path, async (each) => (await getStatus(each)) !== null);
}

export interface FolderQuery {
  readonly path: string;
  readonly filter?: string;
  readonly sort?: FolderSort;
  readonly order?: "asc" | "desc";
  readonly offset?: number;
  readonly limit?: number;
}

export function listFolder(query: FolderQuery, signal?: AbortSignal): Promise<FolderPage> {
  return getJson(
    withQuery(here("/api/files/page"), { ...query, filter: query.filter || undefined }),
    signal,
  );
}

export async function listAll(path: string): Promise<FileStatus[]> {
  type Answer = { FileStatuses: { FileStatus: (FileStatus & { pathSuffix: string })[] } };
  const answer = await getJson<Answer>(webHdfs("LISTSTATUS", path));
  return answer.FileStatuses.FileStatus.map((status) => ({
    ...status,
    path: joinPath(path, status.pathSuffix),
  }));
}

export function searchBelow(path: string, q: string, signal?: AbortSignal): Promise<SearchResult> {
  return getJson(withQuery(here("/api/files/search"), { path, q, limit: MAX_ROWS }), signal);
}

export function contentUrl(path: string): string {
  return webHdfs("OPEN", path, { data: true });
}

export async function readFile(path: string, signal?: AbortSignal): Promise<ArrayBuffer> {
  return (await request(contentUrl(path), { signal, cache: "no-store" })).arrayBuffer();
}

/** Makes a new file or, given `replaced`, one that takes its place and its attributes. */
export async function writeFile(path: string, text: string, replaced?: FileStatus): Promise<void> {
  const { permission, replication, blockSize: blocksize } = replaced ?? {};
  const url = webHdfs("CREATE", path, {
    data: true,
    overwrite: !!replaced,
    permission,
    replication,
    blocksize,
  });
  await request(url, {
    method: "PUT",
    body: text,
    headers: { "Content-Type": "application/octet-stream" },
  });
}

export function makeFolder(path: string): Promise<void> {
  return sendJson("PUT", webHdfs("MKDIRS", path));
}

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Never overwrites. */
export function move(moves: readonly Move[]): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/files/move"), { moves });
}

/** With `across`, the folder is on the other file system. Never overwrites. */
export function copyInto(
  paths: readonly string[],
  folder: string,
  options: { readonly keepBoth?: true; readonly across?: true },
): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/files/copy-into"), { paths, folder, ...options });
}

export function remove(paths: readonly string[]): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/files/delete"), { paths });
}

export type Attributes = Partial<
  Pick<FileStatus, "permission" | "owner" | "group" | "replication">
>;

export function setAttributes(
  paths: readonly string[],
  attributes: Attributes,
): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/files/attributes"), { paths, ...attributes });
}

export function setOwner(
  path: string,
  { owner, group }: Partial<Pick<FileStatus, "owner" | "group">>,
): Promise<void> {
  return sendJson("PUT", webHdfs("SETOWNER", path, { owner, group }));
}

export function listTrash(
  offset: number,
  limit: number,
  signal?: AbortSignal,
): Promise<TrashListing> {
  return getJson(withQuery(here("/api/trash"), { offset, limit }), signal);
}

export function moveToTrash(paths: readonly string[]): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/trash"), { paths });
}

export function restore(paths: readonly string[]): Promise<PathOutcome[]> {
  return sendJson("POST", here("/api/trash/restore"), { paths });
}

export function emptyTrash(): Promise<void> {
  return sendJson("POST", here("/api/trash/empty"));
}

/** Gives the URL to download. */
export async function prepareZip(paths: readonly string[]): Promise<string> {
  return (await sendJson<{ url: string }>("POST", here("/api/downloads/zip"), { paths })).url;
}

export async function prepareMerged(path: string): Promise<string> {
  return (await sendJson<{ url: string }>("POST", here("/api/downloads/merged"), { path })).url;
}

export function getBlocks(path: string, signal?: AbortSignal): Promise<BlockReport[]> {
  return getJson(withQuery(here("/api/files/blocks"), { path }), signal);
}

export async function getChecksum(path: string, signal?: AbortSignal): Promise<FileChecksum> {
  const url = webHdfs("GETFILECHECKSUM", path, { data: true });
  return (await getJson<{ FileChecksum: FileChecksum }>(url, signal)).FileChecksum;
}

export function getUsage(path: string, depth: number, signal?: AbortSignal): Promise<UsageNode> {
  return getJson(withQuery(here("/api/files/usage"), { path, depth }), signal);
}

export function getStorage(signal?: AbortSignal): Promise<StorageReport> {
  return getJson("/api/storage", signal);
}

/** Reads every replica below `path`. */
export function checkBlocks(path: string): Promise<FsckReport> {
  return getJson(withQuery("/api/fsck", { path }));
}
