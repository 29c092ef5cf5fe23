import type { Database, SqlValue } from "../../../db/database.ts";
import { pacer } from "../../pacer.ts";

export interface Block {
  readonly id: number;
  /** In its file. */
  readonly position: number;
  readonly length: number;
  readonly checksums: string;
  /** Where its replicas are believed good. */
  readonly volumes: readonly number[];
  /** Where they were found corrupt, missing or behind. */
  readonly damaged: readonly number[];
}

export interface BlockHealth extends Omit<Block, "position" | "checksums"> {
  readonly file: number;
  readonly replication: number;
}

const BLOCK = `json_object('id', id, 'position', position, 'length', length, 'checksums', checksums,
  'volumes', json(volumes), 'damaged', json(damaged))`;
const HEALTH = `json_object('id', id, 'file', file, 'length', length, 'volumes', json(volumes),
  'damaged', json(damaged), 'replication', (SELECT replication FROM inodes WHERE id = file))`;
const BATCH = 500;

/** Which blocks make up each file, and which volumes hold them. */
export class BlockMap {
  readonly #database: Database;
  #lastId: number;

  constructor(database: Database) {
    this.#database = database;
    this.#lastId = database.get<{ seq: number }>(
      "SELECT seq FROM sqlite_sequence WHERE name = 'blocks'",
    )!.seq;
  }

  newId(): number {
    return ++this.#lastId;
  }

  get(id: number): Block | undefined {
    return this.#select<Block>(BLOCK, "id = ?", id)[0];
  }

  /** Nothing for a block that belongs to no file. */
  health(id: number): BlockHealth | undefined {
    return this.#select<BlockHealth>(HEALTH, "id = ? AND file IS NOT NULL", id)[0];
  }

  /** Those that overlap the bytes from `start` up to `end`. */
  ofFile(file: number, start = 0, end = Number.MAX_SAFE_INTEGER): Block[] {
    return this.#select(
      BLOCK,
      `file = ?1 AND position + length > ?2 AND position < ?3 AND position >=
         (SELECT ifnull(max(position), 0) FROM blocks WHERE file = ?1 AND position <= ?2)
       ORDER BY position`,
      file,
      start,
      end,
    );
  }

  /** All that belong to a file, a batch at a time. */
  async *survey(): AsyncGenerator<BlockHealth[]> {
    const pace = pacer();
    for (let after = 0; ; await pace()) {
      const batch = this.#select<BlockHealth>(
        HEALTH,
        "id > ? AND +file IS NOT NULL ORDER BY id LIMIT ?",
        after,
        BATCH,
      );
      yield batch;
      if (batch.length < BATCH) return;
      after = batch[BATCH - 1].id;
    }
  }

  /** Adds blocks, or replaces those that have grown. */
  put(file: number, blocks: readonly Block[]): void {
    for (const { id, position, length, volumes, damaged, checksums } of blocks) {
      this.#database.run(
        "INSERT OR REPLACE INTO blocks VALUES (?, ?, ?, ?, ?, ?, ?)",
        id,
        file,
        position,
        length,
        JSON.stringify(volumes),
        JSON.stringify(damaged),
        checksums,
      );
    }
  }

  setReplicas(id: number, volumes: readonly number[], damaged: readonly number[]): void {
    this.#database.run(
      "UPDATE blocks SET volumes = ?, damaged = ? WHERE id = ?",
      JSON.stringify(volumes),
      JSON.stringify(damaged),
      id,
    );
  }

  transfer(source: number, target: number, shift: number): void {
    this.#database.run(
      "UPDATE blocks SET file = ?, position = position + ? WHERE file = ?",
      target,
      shift,
      source,
    );
  }

  abandonFrom(file: number, position: number): void {
    this.#database.run(
      "UPDATE blocks SET file = NULL WHERE file = ? AND position >= ?",
      file,
      position,
    );
  }

  /** Forgets some of the blocks that belong to no file, and gives their ids. */
  removeAbandoned(): number[] {
    const ids = this.#select<number>("id", "file IS NULL LIMIT ?", BATCH);
    for (const id of ids) this.#database.run("DELETE FROM blocks WHERE id = ?", id);
    return ids;
  }

  #select<Row>(shape: string, clauses: string, ...values: SqlValue[]): Row[] {
    const { rows } = this.#database.get<{ rows: string }>(
      `SELECT json_group_array(${shape}) AS rows FROM (SELECT * FROM blocks WHERE ${clauses})`,
      ...values,
    )!;
    return JSON.parse(rows) as Row[];
  }
}
