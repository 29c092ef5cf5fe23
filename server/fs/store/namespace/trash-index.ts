import { splitPath } from "../../../../shared/paths.ts";
import type { Database } from "../../../db/database.ts";
import { pacer } from "../../pacer.ts";

export interface TrashRecord {
  readonly inode: number;
  readonly originalPath: string;
  readonly deletionTime: number;
}

/** A record, and where its inode is now. */
export interface TrashItem extends TrashRecord {
  readonly parent: number | null;
  readonly name: string;
}

const BATCH = 1000;
const RECORD = "inode, original_path AS originalPath, deletion_time AS deletionTime";

/**
 * Hadoop's trash is only a folder, which cannot tell what was deleted when. This notes each move
 * into a trash, whichever client makes it.
 */
export class TrashIndex {
  readonly #database: Database;

  constructor(database: Database) {
    this.#database = database;
  }

  noteMove(inode: number, source: string, destination: string): void {
    const [from, to] = [trashOwner(source), trashOwner(destination)];
    if (from === to) return;
    if (to === undefined) this.forget(inode);
    else
      this.#database.run(
        "INSERT OR REPLACE INTO trash VALUES (?, ?, ?, ?)",
        inode,
        to,
        source,
        Date.now(),
      );
  }

  forget(inode: number): void {
    this.#database.run("DELETE FROM trash WHERE inode = ?", inode);
  }

  get(inode: number): TrashRecord | undefined {
    return this.#database.get(`SELECT ${RECORD} FROM trash WHERE inode = ?`, inode);
  }

  /** The newest first, a batch at a time. Some may since have left the trash inside a folder. */
  async *of(user: string): AsyncGenerator<TrashItem[]> {
    const pace = pacer();
    let last = { deletionTime: Number.MAX_SAFE_INTEGER, inode: 0 };
    for (; ; await pace()) {
      const { rows } = this.#database.get<{ rows: string }>(
        `SELECT json_group_array(json_object('inode', inode, 'originalPath', original_path,
           'deletionTime', deletion_time, 'parent', parent, 'name', name)) AS rows
         FROM (SELECT * FROM trash JOIN inodes ON id = inode
           WHERE trash_owner = ? AND (deletion_time, inode) < (?, ?)
           ORDER BY deletion_time DESC, inode DESC LIMIT ?)`,
        user,
        last.deletionTime,
        last.inode,
        BATCH,
      )!;
      const batch = JSON.parse(rows) as TrashItem[];
      yield batch;
      if (batch.length < BATCH) return;
      last = batch[BATCH - 1];
    }
  }

  usersWithItemsBefore(time: number): string[] {
    return this.#database
      .all<{ user: string }>(
        "SELECT DISTINCT trash_owner AS user FROM trash WHERE deletion_time < ?",
        time,
      )
      .map(({ user }) => user);
  }
}

/** Whose trash a path is inside, if anyone's. */
export function trashOwner(path: string): string | undefined {
  const [top, user, trash, inside] = splitPath(path);
  return top === "user" && trash === ".Trash" && inside ? user : undefined;
}
