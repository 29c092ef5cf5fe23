import type { Database, SqlValue } from "../../../db/database.ts";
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

  constructor(database: Database) {
    this.#database = database;
  }

  get(id: number): Inode | undefined {
    return this.#one("id = ?", id);
  }

  child(folder: number, name: string): Inode | undefined {
    return this.#one("parent = ? AND name_order = ?", folder, nameOrder(name));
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

  countAfter(folder: number, name: string): number {
    return this.count("parent = ? AND name_order > ?", folder, nameOrder(name));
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
    for (let at: number | null = id; at !== ROOT_ID;) {
      const inode: Inode | undefined = at === null ? undefined : this.get(at);
      if (!inode) return undefined;
      path = `/${inode.name}${path}`;
      at = inode.parent;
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
    this.#recount({ ...inode, parent }, 1);
  }

  setAttributes(inode: Inode, changes: Partial<Attributes>): void {
    this.#database.run(
      `UPDATE inodes SET owner = ?, group_name = ?, mode = ?, modification_time = ?, access_time = ? WHERE id = ?`,
      changes.owner ?? inode.owner,
      changes.group ?? inode.group,
      changes.mode ?? inode.mode,
      changes.modificationTime ?? inode.modificationTime,
      changes.accessTime ?? inode.accessTime,
      inode.id,
    );
  }

  setLength(file: Inode, length: number): void {
    const growth = length - file.length;
    this.#addUpwards(file.id, {
      length: growth,
      space: growth * file.replication,
      files: 0,
      folders: 0,
    });
    this.setAttributes(file, { modificationTime: Date.now() });
  }

  setReplication(file: Inode, replication: number): void {
    const space = file.length * replication - file.space;
    this.#addUpwards(file.id, { length: 0, space, files: 0, folders: 0 });
    this.#database.run("UPDATE inodes SET replication = ? WHERE id = ?", replication, file.id);
  }

  /** Removes about `limit` rows of deleted trees, and tells whether there were any. */
  removeDeleted(limit: number): boolean {
    const deleted = this.select(
      "parent IS NULL AND NOT EXISTS (SELECT 1 FROM uploads WHERE file = inodes.id) LIMIT ?",
      limit,
    );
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
    return found && toInode(JSON.parse(found.row) as Row);
  }

  /** Tells the folders above an inode that it has come or gone. */
  #recount(inode: Inode, sign: 1 | -1): void {
    if (inode.parent === null) return;
    this.#addUpwards(inode.parent, inode, sign);
    this.#database.run(
      "UPDATE inodes SET children = children + ?, modification_time = ? WHERE id = ?",
      sign,
      Date.now(),
      inode.parent,
    );
  }

  #addUpwards(id: number, { length, space, files, folders }: Totals, sign = 1): void {
    this.#database.run(
      `WITH RECURSIVE line (id) AS (VALUES (?) UNION ALL SELECT parent FROM inodes JOIN line USING (id))
       UPDATE inodes SET length = length + ?, space = space + ?, files = files + ?, folders = folders + ?
       WHERE id IN line`,
      id,
      ...[length, space, files, folders].map((amount) => sign * amount),
    );
  }
}

/** HDFS sorts names by Java's signed bytes, so that those outside ASCII come first. */
function nameOrder(name: string): Buffer {
  const bytes = Buffer.from(name);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] ^= 0x80;
  return bytes;
}

function toInode(row: Row): Inode {
  const [
    id,
    parent,
    name,
    isFile,
    owner,
    group,
    mode,
    modificationTime,
    accessTime,
    blockSize,
    replication,
    children,
    length,
    space,
    files,
    folders,
  ] = row;
  return {
    id,
    parent,
    name,
    isFile,
    owner,
    group,
    mode,
    modificationTime,
    accessTime,
    blockSize,
    replication,
    children,
    length,
    space,
    files,
    folders,
  };
}
