import { isErrorKind } from "../../../../../shared/errors.ts";
import type { FolderEntry } from "../../../../../shared/storage-api.ts";
import { listFolder, listTrash, searchBelow, type FolderQuery } from "../../../lib/files/api.ts";

export interface Rows {
  readonly total: number;
  readonly entries: readonly FolderEntry[];
  /** A search stopped before it had found everything. */
  readonly isCutShort?: boolean;
}

/** Where a list gets its rows. */
export interface RowSource {
  /** Differs between any two sources whose rows differ. */
  readonly key: string;
  /** Gives all its rows in its first answer, and is too costly to ask again and again. */
  readonly isWhole?: boolean;
  load(offset: number, limit: number, signal?: AbortSignal): Promise<Rows>;
}

export function folderSource(query: FolderQuery): RowSource {
  return {
    key: JSON.stringify(query),
    load: (offset, limit, signal) =>
      listFolder({ ...query, offset, limit }, signal).catch(emptyIfAbsent),
  };
}

export function searchSource(path: string, text: string): RowSource {
  return {
    key: JSON.stringify(["search", path, text]),
    isWhole: true,
    load: (_offset, _limit, signal) =>
      searchBelow(path, text, signal).then(
        ({ entries, isComplete }) => ({ entries, total: entries.length, isCutShort: !isComplete }),
        emptyIfAbsent,
      ),
  };
}

export const trashSource: RowSource = {
  key: "trash",
  async load(offset, limit, signal) {
    const { total, items } = await listTrash(offset, limit, signal);
    return { total, entries: items };
  },
};

/** A home is made by the first thing that is put in it. */
function emptyIfAbsent(error: unknown): Rows {
  if (isErrorKind(error, "fileNotFound")) return { total: 0, entries: [] };
  throw error;
}
