import type { Database, SqlValue } from "../../../db/database.ts";
import { nameOrder } from "../../name-order.ts";
import { InodeCache } from "./inode-cache.ts";
import { ROOT_ID, type Attributes, type Inode, type Layout, type Totals } from "./inode.ts";

/** One JSON value crosses from SQLite three times as fast as sixteen columns do. */
const ROW = `json_array(id, parent, name, is_file, owner, group_name, mode, modification_time,
  access_time, block_size, replication, children, length, space, files, folders)`;

type Row = [number, number | null, string, 0 | 1, string, string, ...number[]];

export interface NewInode extends Pick<Attributes, "owner" | "group" | "mode"> {
  /** A folder has none. */
  readonly layout?: Layout;
  readonly length?: number;
}

/** The tree as rows. It keeps folders' totals right, and knows no paths and no permissions. */
export class InodeTable {
  readonly #database: Database;
  readonly #cache = new InodeCache();
  /** Where a folder's last batch ended. Any change to a folder gives it a new Inode. */
  readonly #bookmarks = new WeakMap<Inode, { name: string; remaining: number }>();

  /** A database may have only one, as it keeps rows in memory. */
  constructor(database: Database) {
    this.#database = database;
    database.onRollback(() => this.#cache.clear());
  }

  get(id: number): Inode | undefined {
    return this.#cache.get(id) ?? this.#one("id = ?", id);
  }

  child(folder: number, name: string): Inode | undefined {
    return (
      this.#cache.child(folder, name) ??
      this.#one("parent = ? AND name_order = ?", folder, nameOrder(name))
    );
  }

  childrenAfter(folder: number, name: string, limit: number): Inode[] {
    return this.select(
      "parent = ? AND name_order > ? ORDER BY name_order LIMIT ?",
      folder,
      nameOrder(name),
      limit,
    );
  }

  /** Those that are not empty. */
  subfolders(folder: number): Inode[] {
    return this.select("parent = ? AND is_file = 0 AND children > 0", folder);
  }

  /** Counts those that are left only once in a listing, unless the folder changes meanwhile. */
  batchAfter(folder: Inode, name: string, limit: number): { batch: Inode[]; remaining: number } {
    const batch = this.childrenAfter(folder.id, name, limit);
    const mark = name === "" ? { name, remaining: folder.children } : this.#bookmarks.get(folder);
    const rest =
      mark?.name === name
        ? mark.remaining
        : this.count("parent = ? AND name_order > ?", folder.id, nameOrder(name));
    const remaining = rest - batch.length;
    this.#bookmarks.set(folder, { name: batch.at(-1)?.name ?? name, remaining });
    return { batch, remaining };
  }

  /** `clauses` is the SQL that follows WHERE. */
  select(clauses: string, ...values: SqlValue[]): Inode[] {
    const { rows } = this.#database.get<{ rows: string }>(
      `SELECT json_group_array(${ROW}) AS rows FROM (SELECT * FROM inodes WHERE ${clauses})`,
      ...values,
    )!;
    return (JSON.parse(rows) as Row[]).map(toInode);
  }

  count(condition: string, ...values: SqlValue[]): number {
    return this.#database.get<{ count: number }>(
      `SELECT count(*) AS count FROM inodes WHERE ${condition}`,
      ...values,
    )!.count;
  }

  /** Nothing if the inode is not in the tree. */
  pathOf(id: number): string | undefined {
    let path = "";
    for (let inode = this.get(id); inode?.id !== ROOT_ID; inode = this.#parentOf(inode)) {
      if (!inode) return undefined;
      path = `/${inode.name}${path}`;
    }
    return path || "/";
  }

  /** Without a place, the inode stays outside the tree. */
  add(
    { owner, group, mode, layout, length = 0 }: NewInode,
    parent: number | null = null,
    name = "",
  ): Inode {
    const { blockSize = 0, replication = 0 } = layout ?? {};
    const isFile = layout ? 1 : 0;
    const now = Date.now();
    const { lastId } = this.#database.run(
      "INSERT INTO inodes VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?)",
      parent,
      name,
      nameOrder(name),
      isFile,
      owner,
      group,
      mode,
      now,
      isFile * now,
      blockSize,
      replication,
      length,
      length * replication,
      isFile,
      1 - isFile,
    );
    const inode = this.get(lastId)!;
    this.#recount(inode, 1);
    return inode;
  }

  /** To no parent, this deletes: the collector removes the rows later, a few at a time. */
  move(id: number, parent: number | null, name = ""): void {
    const inode = this.get(id)!;
    this.#recount(inode, -1);
    this.#database.run(
      "UPDATE inodes SET parent = ?, name = ?, name_order = ? WHERE id = ?",
      parent,
      name,
      nameOrder(name),
      id,
    );
    this.#recount(this.#cache.keep({ ...inode, parent, name }), 1);
  }

  setAttributes({ id }: Inode, changes: Partial<Attributes>): void {
    const inode = this.get(id)!;
    const {
      owner = inode.owner,
      group = inode.group,
      mode = inode.mode,
      modificationTime = inode.modificationTime,
      accessTime = inode.accessTime,
    } = changes;
    this.#database.run(
      `UPDATE inodes SET owner = ?, group_name = ?, mode = ?, modification_time = ?, access_time = ? WHERE id = ?`,
      owner,
      group,
      mode,
      modificationTime,
      accessTime,
      id,
    );
    this.#cache.keep({ ...inode, owner, group, mode, modificationTime, accessTime });
  }

  setLength(file: Inode, length: number): void {
    const growth = length - file.length;
    const space = growth * file.replication;
    this.#addUpwards(file.id, { length: growth, space, files: 0, folders: 0 });
    this.setAttributes(file, { modificationTime: Date.now() });
  }

  setReplication(file: Inode, replication: number): void {
    const space = file.length * replication - file.space;
    this.#addUpwards(file.id, { length: 0, space, files: 0, folders: 0 });
    this.#database.run("UPDATE inodes SET replication = ? WHERE id = ?", replication, file.id);
    this.#cache.keep({ ...this.get(file.id)!, replication });
  }

  /** Removes about `limit` rows of deleted trees, and tells whether there were any. */
  removeDeleted(limit: number): boolean {
    const deleted = this.select(
      "parent IS NULL AND NOT EXISTS (SELECT 1 FROM uploads WHERE file = inodes.id) LIMIT ?",
      limit,
    );
    if (deleted.length > 0) this.#cache.clear();
    let budget = limit;
    for (const { id, isFile } of deleted) {
      if (!isFile) {
        budget -= this.#database.run(
          "UPDATE inodes SET parent = NULL WHERE id IN (SELECT id FROM inodes WHERE parent = ? LIMIT ?)",
          id,
          budget,
        ).changes;
        if (budget === 0) break;
      }
      this.#database.run("DELETE FROM inodes WHERE id = ?", id);
    }
    return deleted.length > 0;
  }

  #one(condition: string, ...values: SqlValue[]): Inode | undefined {
    const found = this.#database.get<{ row: string }>(
      `SELECT ${ROW} AS row FROM inodes WHERE ${condition}`,
      ...values,
    );
    return found && this.#cache.keep(toInode(JSON.parse(found.row) as Row));
  }

  /** Tells the folders above an inode that it has come or gone. */
  #recount(inode: Inode, sign: 1 | -1): void {
    if (inode.parent === null) return;
    this.#addUpwards(inode.parent, inode, sign);
    const folder = this.get(inode.parent);
    if (!folder) return;
    const [children, modificationTime] = [folder.children + sign, Date.now()];
    this.#database.run(
      "UPDATE inodes SET children = ?, modification_time = ? WHERE id = ?",
      children,
      modificationTime,
      folder.id,
    );
    this.#cache.keep({ ...folder, children, modificationTime });
  }

  #addUpwards(id: number, growth: Totals, sign = 1): void {
    const [length, space] = [sign * growth.length, sign * growth.space];
    const [files, folders] = [sign * growth.files, sign * growth.folders];
    const line: number[] = [];
    for (let inode = this.get(id); inode; inode = this.#parentOf(inode)) {
      line.push(inode.id);
      this.#cache.keep({
        ...inode,
        length: inode.length + length,
        space: inode.space + space,
        files: inode.files + files,
        folders: inode.folders + folders,
      });
    }
    this.#database.run(
      `UPDATE inodes SET length = length + ?, space = space + ?, files = files + ?, folders = folders + ?
       WHERE id IN (SELECT value FROM json_each(?))`,
      length,
      space,
      files,
      folders,
      JSON.stringify(line),
    );
  }

  #parentOf({ parent }: Inode): Inode | undefined {
    return parent ? this.get(parent) : undefined;
  }
}

function toInode(row: Row): Inode {
  return {
    id: row[0],
    parent: row[1],
    name: row[2],
    isFile: row[3],
    owner: row[4],
    group: row[5],
    mode: row[6],
    modificationTime: row[7],
    accessTime: row[8],
    blockSize: row[9],
    replication: row[10],
    children: row[11],
    length: row[12],
    space: row[13],
    files: row[14],
    folders: row[15],
  };
}
