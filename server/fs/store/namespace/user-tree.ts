import { baseName, isWithin, parentPath } from "../../../../shared/paths.ts";
import {
  alreadyExists,
  fileNotFound,
  notAFile,
  notEmpty,
  parentNotDirectory,
} from "../../errors.ts";
import { pacer } from "../../pacer.ts";
import { checkMove } from "../../rules.ts";
import { EXECUTE, READ, WRITE, type Actor } from "./actor.ts";
import type { InodeTable } from "./inode-table.ts";
import { childEntry, ROOT_ID, toStatus, type Entry, type Inode } from "./inode.ts";
import { namesOf } from "./limits.ts";

export const FILE_MODE = 0o644;
export const FOLDER_MODE = 0o755;
const BATCH = 1000;

interface Lookup {
  /** The deepest thing on the path that exists. */
  readonly last: Entry;
  readonly parent: Entry;
  /** The names below `last` that do not exist. */
  readonly missing: readonly string[];
}

/** The tree by path, as one user may see and change it. Changes belong in a transaction. */
export class UserTree {
  readonly actor: Actor;
  readonly #inodes: InodeTable;

  constructor(inodes: InodeTable, actor: Actor) {
    this.#inodes = inodes;
    this.actor = actor;
  }

  find(path: string): Entry | undefined {
    const { last, missing } = this.#look(path);
    return missing.length === 0 ? last : undefined;
  }

  get(path: string): Entry {
    const entry = this.find(path);
    if (!entry) throw fileNotFound(path);
    return entry;
  }

  file(path: string, access: number): Entry {
    const entry = this.get(path);
    if (!entry.inode.isFile) throw notAFile(path);
    this.actor.check(access, entry);
    return entry;
  }

  /** In HDFS's order, a batch at a time. */
  async *children(folder: Entry): AsyncGenerator<Entry[]> {
    this.actor.check(READ | EXECUTE, folder);
    const pace = pacer();
    for (let after = ""; ; await pace()) {
      const batch = this.#inodes.childrenAfter(folder.inode.id, after, BATCH);
      yield batch.map((inode) => childEntry(folder, inode));
      if (batch.length < BATCH) return;
      after = batch[BATCH - 1].name;
    }
  }

  /** Checks `access` on `top` and on every folder below it, empty ones aside. */
  checkSubtree(access: number, top: Entry): void {
    if (this.actor.isSuperuser || top.inode.children === 0) return;
    const folders = [top];
    for (const folder of folders) {
      this.actor.check(access, folder);
      if (folder.inode.folders === 1) continue;
      for (const inode of this.#inodes.subfolders(folder.inode.id)) {
        folders.push(childEntry(folder, inode));
      }
    }
  }

  /** Throws unless the user may make `path`. Gives the file that would be overwritten. */
  checkCreation(path: string, overwrite = false): Inode | undefined {
    const lookup = this.#look(path);
    if (lookup.missing.length > 0) {
      this.#checkExtension(path, lookup);
      return undefined;
    }
    const { last, parent } = lookup;
    this.actor.check(WRITE, parent);
    if (!overwrite || !last.inode.isFile) throw alreadyExists(path);
    this.actor.check(WRITE, last);
    this.actor.checkStickyBit(last, parent);
    return last.inode;
  }

  /** Clears the way for something new at `path`, and gives the folder that it goes in. */
  makeRoom(path: string, overwrite = false): Inode {
    const replaced = this.checkCreation(path, overwrite);
    if (replaced) this.#inodes.move(replaced.id, null);
    return this.mkdirs(parentPath(path));
  }

  mkdirs(path: string, mode = FOLDER_MODE): Inode {
    const lookup = this.#look(path);
    const { last, missing } = lookup;
    if (missing.length > 0) this.#checkExtension(path, lookup);
    else if (last.inode.isFile) throw alreadyExists(path);
    return missing.reduce((folder, name, index) => {
      // The owner must be able to go on through the folders on the way.
      const ownMode = index === missing.length - 1 ? mode : (mode & 0o777) | 0o300;
      return this.#inodes.add(
        { owner: this.actor.name, group: folder.group, mode: ownMode },
        folder.id,
        name,
      );
    }, last.inode);
  }

  /** Gives what was moved. */
  move(source: string, destination: string, overwrite = false): Inode {
    const from = this.#look(source);
    if (from.missing.length > 0) throw fileNotFound(source);
    this.actor.checkRemoval(from.last, from.parent);
    const to = this.#look(destination);
    const replaced = to.missing.length === 0 ? to.last : undefined;
    checkMove(source, destination, toStatus(from.last), replaced && toStatus(replaced), overwrite);

    const folder = replaced ? to.parent : to.last;
    if (folder.inode.isFile) throw parentNotDirectory(folder.path);
    this.actor.check(WRITE, folder);
    if (to.missing.length > 1) throw fileNotFound(parentPath(destination));
    if (replaced) this.delete(destination);
    this.#inodes.move(from.last.inode.id, folder.inode.id, baseName(destination));
    return from.last.inode;
  }

  delete(path: string, recursive = false): boolean {
    const { last, parent, missing } = this.#look(path);
    if (missing.length > 0) return false;
    this.actor.checkRemoval(last, parent);
    this.checkSubtree(READ | WRITE | EXECUTE, last);
    if (last.inode.children > 0 && !recursive) throw notEmpty(path);
    if (path === "/") return false;
    this.#inodes.move(last.inode.id, null);
    return true;
  }

  #checkExtension(path: string, { last }: Lookup): void {
    if (last.inode.isFile) throw parentNotDirectory(last.path);
    // Everyone may make their own home.
    if (last.path !== "/user" || !isWithin(path, this.actor.home)) this.actor.check(WRITE, last);
  }

  #look(path: string): Lookup {
    const names = namesOf(path);
    let last: Entry = { path: "/", inode: this.#inodes.get(ROOT_ID)! };
    let parent = last;
    let depth = 0;
    for (; depth < names.length && !last.inode.isFile; depth += 1) {
      this.actor.check(EXECUTE, last);
      const inode = this.#inodes.child(last.inode.id, names[depth]);
      if (!inode) break;
      parent = last;
      last = childEntry(last, inode);
    }
    return { last, parent, missing: names.slice(depth) };
  }
}
