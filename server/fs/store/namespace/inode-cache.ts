import type { Inode } from "./inode.ts";

const MAX_INODES = 20_000;

/** The inodes that were used lately. Each row from SQLite costs as much as parsing a request. */
export class InodeCache {
  readonly #byId = new Map<number, Inode>();
  readonly #idByPlace = new Map<string, number>();

  get(id: number): Inode | undefined {
    return this.#byId.get(id);
  }

  child(folder: number, name: string): Inode | undefined {
    const id = this.#idByPlace.get(`${folder}/${name}`);
    const inode = id === undefined ? undefined : this.#byId.get(id);
    // It may have moved since.
    return inode?.parent === folder && inode.name === name ? inode : undefined;
  }

  keep(inode: Inode): Inode {
    if (Math.max(this.#byId.size, this.#idByPlace.size) >= MAX_INODES) this.clear();
    this.#byId.set(inode.id, inode);
    this.#idByPlace.set(`${inode.parent}/${inode.name}`, inode.id);
    return inode;
  }

  clear(): void {
    this.#byId.clear();
    this.#idByPlace.clear();
  }
}
