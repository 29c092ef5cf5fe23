import { splitPath } from "../../../../shared/paths.ts";
import type { Database } from "../../../db/database.ts";

export interface TrashRecord {
  readonly inode: number;
  readonly originalPath: string;
  readonly deletionTime: number;
}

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

  /** The newest first. Some may since have left the trash inside a folder. */
  of(user: string): TrashRecord[] {
    return this.#database.all(
      `SELECT ${RECORD} FROM trash WHERE trash_owner = ? ORDER BY deletion_time DESC, inode DESC`,
      user,
    );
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
