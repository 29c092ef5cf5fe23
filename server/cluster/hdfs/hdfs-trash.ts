import type { FileStatus } from "../../../shared/file-status.ts";
import type { TrashItem, TrashListing } from "../../../shared/storage-api.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { restoreFromTrash } from "../../fs/trash.ts";
import { statusIfExists } from "../../fs/walk.ts";
import { toEntry } from "./hdfs-browser.ts";

/**
 * HDFS keeps no record of what was deleted, only its old path below a checkpoint. So an item is a
 * file, or the first folder on the way that is no longer in its old place.
 */
export class HdfsTrash {
  readonly #fs: FileSystem;
  readonly #intervalMillis: number;

  /** With an interval of 0 the cluster never empties its trash. */
  constructor(fs: FileSystem, intervalMillis: number) {
    this.#fs = fs;
    this.#intervalMillis = intervalMillis;
  }

  async list(offset: number, limit: number): Promise<TrashListing> {
    const root = await this.#fs.trashRoot("/");
    const checkpoints = (await statusIfExists(this.#fs, root)) ? await this.#fs.list(root) : [];
    const items: TrashItem[] = [];
    for (const checkpoint of checkpoints.filter(({ type }) => type === "DIRECTORY")) {
      await this.#collect(checkpoint, checkpoint.path.length, items);
    }
    items.sort((first, second) => second.deletionTime - first.deletionTime);
    return { root, total: items.length, items: items.slice(offset, offset + limit) };
  }

  restore(path: string): Promise<string> {
    return restoreFromTrash(this.#fs, path);
  }

  async #collect(folder: FileStatus, prefixLength: number, items: TrashItem[]): Promise<void> {
    for (const child of await this.#fs.list(folder.path)) {
      const originalPath = child.path.slice(prefixLength);
      if (child.type === "DIRECTORY" && (await statusIfExists(this.#fs, originalPath))) {
        await this.#collect(child, prefixLength, items);
        continue;
      }
      // The latest arrival in its folder, which is the nearest that HDFS can tell.
      const deletionTime = folder.modificationTime;
      const expiryTime = this.#intervalMillis > 0 ? deletionTime + this.#intervalMillis : undefined;
      items.push({ ...toEntry(child), originalPath, deletionTime, expiryTime });
    }
  }
}
