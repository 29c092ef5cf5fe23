import { isWithin, joinPath, parentPath } from "../../../shared/paths.ts";
import type { TrashListing } from "../../../shared/storage-api.ts";
import { inLanes } from "../concurrency.ts";
import { restoreFromTrash, TRASH_INTERVAL_MS } from "../trash.ts";
import { toFolderEntry } from "./browser.ts";
import { trashOwner, type TrashItem } from "./namespace/trash-index.ts";
import type { UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";
import { StoreFileSystem } from "./store-file-system.ts";

const DELETIONS_IN_COMMIT = 50;

interface PlacedItem extends TrashItem {
  readonly path: string;
}

/** One user's trash as a list of deleted items, each with its own origin and age. */
export class StoreTrash {
  readonly #parts: StoreParts;
  readonly #tree: UserTree;
  readonly #owner: string;
  readonly #root: string;

  constructor(parts: StoreParts, tree: UserTree, owner: string = tree.actor.name) {
    this.#parts = parts;
    this.#tree = tree;
    this.#owner = owner;
    this.#root = `/user/${owner}/.Trash`;
  }

  async list(offset: number, limit: number): Promise<TrashListing> {
    const all = await this.#items();
    const items = all
      .slice(offset, offset + limit)
      .flatMap(({ path, inode: id, originalPath, deletionTime }) => {
        const inode = this.#parts.inodes.get(id);
        if (!inode) return [];
        const expiryTime = deletionTime + TRASH_INTERVAL_MS;
        return {
          ...toFolderEntry({ path, inode }, this.#tree.actor),
          originalPath,
          deletionTime,
          expiryTime,
        };
      });
    return { root: this.#root, total: all.length, items };
  }

  /** Takes an item, or something inside one. Gives the path that it has again. */
  async restore(path: string): Promise<string> {
    const restored = await restoreFromTrash(
      new StoreFileSystem(this.#parts, this.#tree),
      path,
      this.#origin(path),
    );
    await this.#parts.database.write(() => this.#prune(parentPath(path)));
    return restored;
  }

  async expire(before: number, signal: AbortSignal): Promise<void> {
    const items = await this.#items();
    // A newer item may have landed inside an older one, and keeps it until its own time is up.
    const kept = new Set([this.#root]);
    for (const item of items.filter(({ deletionTime }) => deletionTime >= before)) {
      for (let path = item.path; !kept.has(path); path = parentPath(path)) kept.add(path);
    }
    const expired = items.filter(({ path }) => !kept.has(path));
    await inLanes(expired, DELETIONS_IN_COMMIT, async ({ path, inode }) => {
      if (signal.aborted) return;
      await this.#parts.database.write(() => {
        if (this.#tree.find(path)?.inode.id !== inode) return;
        this.#tree.delete(path, true);
        this.#prune(parentPath(path));
      });
    });
    this.#parts.collector.chore.request();
  }

  async #items(): Promise<PlacedItem[]> {
    const { trash, inodes } = this.#parts;
    const items: PlacedItem[] = [];
    for await (const batch of trash.of(this.#owner)) {
      for (const item of batch) {
        const folder = item.parent === null ? undefined : inodes.pathOf(item.parent);
        if (!folder || !isWithin(folder, this.#root)) continue;
        items.push(Object.assign(item, { path: `${folder}/${item.name}` }));
      }
    }
    return items;
  }

  #origin(path: string): string | undefined {
    for (let at = path; trashOwner(at); at = parentPath(at)) {
      const record = this.#parts.trash.get(this.#tree.get(at).inode.id);
      if (record) return joinPath(record.originalPath, path.slice(at.length));
    }
    return undefined;
  }

  /** Removes the empty folders that only led to an item. */
  #prune(folder: string): void {
    for (let path = folder; trashOwner(path); path = parentPath(path)) {
      const inode = this.#tree.find(path)?.inode;
      if (!inode || inode.children > 0 || this.#origin(path)) return;
      this.#tree.delete(path);
    }
  }
}
