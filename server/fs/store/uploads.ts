import { HowdahError } from "../../../shared/errors.ts";
import { baseName } from "../../../shared/paths.ts";
import type { FileContent } from "../file-system.ts";
import { writeFailure } from "./blocks/placement.ts";
import { extendFile } from "./file-changes.ts";
import { capacityOf } from "./health.ts";
import { SUPERGROUP, type Inode } from "./namespace/inode.ts";
import { FILE_MODE, type UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";

export const UPLOAD_LIFETIME_MS = 7 * 24 * 60 * 60 * 1000;

export interface UploadRequest {
  readonly id: string;
  readonly user: string;
  readonly path: string;
  readonly overwrite: boolean;
  readonly size: number;
}

export interface UploadState extends UploadRequest {
  /** How many bytes are safely stored. */
  readonly offset: number;
  readonly startTime: number;
}

interface UploadRow extends Omit<UploadState, "offset" | "overwrite"> {
  /** None once the upload is finished. */
  readonly file: number | null;
  readonly overwrite: number;
}

/** Resumable uploads. Each grows as a file outside the tree, and takes its place when whole. */
export class Uploads {
  readonly #parts: StoreParts;
  readonly #treeOf: (user: string) => UserTree;

  constructor(parts: StoreParts, treeOf: (user: string) => UserTree) {
    this.#parts = parts;
    this.#treeOf = treeOf;
  }

  /** Refuses now what would be refused after the last byte. */
  async start({ id, user, path, overwrite, size }: UploadRequest): Promise<void> {
    const { database, inodes, defaults, volumes } = this.#parts;
    if (size > capacityOf(this.#parts).remaining) throw writeFailure(volumes.active);
    await database.write(() => {
      this.#treeOf(user).checkCreation(path, overwrite);
      const file = inodes.add({
        owner: user,
        group: SUPERGROUP,
        mode: FILE_MODE,
        layout: defaults,
      });
      database.run(
        "INSERT INTO uploads VALUES (?, ?, ?, ?, ?, ?, ?)",
        id,
        file.id,
        user,
        path,
        Number(overwrite),
        size,
        Date.now(),
      );
      this.#finishIfWhole(id);
    });
    if (size === 0) this.#parts.collector.chore.request();
  }

  get(id: string): UploadState {
    const { file, overwrite, ...row } = this.#row(id);
    return {
      ...row,
      overwrite: !!overwrite,
      offset: file === null ? row.size : this.#file(id).length,
    };
  }

  /** Gives the new offset. */
  async append(id: string, content: FileContent): Promise<number> {
    const { file, overwrite } = this.#row(id);
    if (file !== null) {
      await this.#parts.locks.holding([file], () =>
        extendFile(
          this.#parts,
          () => this.#file(id),
          content,
          () => this.#finishIfWhole(id),
        ),
      );
    }
    if (overwrite) this.#parts.collector.chore.request();
    return this.get(id).offset;
  }

  cancel(id: string): Promise<void> {
    return this.#forget("id = ?", id);
  }

  expire(before: number): Promise<void> {
    return this.#forget("start_time < ?", before);
  }

  #finishIfWhole(id: string): void {
    const { database, inodes } = this.#parts;
    const { user, path, overwrite, size } = this.#row(id);
    const file = this.#file(id);
    if (file.length < size) return;
    const folder = this.#treeOf(user).makeRoom(path, !!overwrite);
    inodes.setAttributes(file, { group: folder.group });
    inodes.move(file.id, folder.id, baseName(path));
    // The row stays, for a client that never heard the last answer.
    database.run("UPDATE uploads SET file = NULL WHERE id = ?", id);
  }

  async #forget(condition: string, value: string | number): Promise<void> {
    const { database, collector } = this.#parts;
    await database.write(() => database.run(`DELETE FROM uploads WHERE ${condition}`, value));
    collector.chore.request();
  }

  #row(id: string): UploadRow {
    const row = this.#parts.database.get<UploadRow>(
      "SELECT id, file, user_name AS user, path, overwrite, size, start_time AS startTime FROM uploads WHERE id = ?",
      id,
    );
    if (row) return row;
    throw new HowdahError("notFound", "This upload was cancelled or has expired. Start it again.");
  }

  #file(id: string): Inode {
    return this.#parts.inodes.get(this.#row(id).file!)!;
  }
}
