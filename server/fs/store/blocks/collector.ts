import { existsSync } from "node:fs";
import { readdir, unlink } from "node:fs/promises";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import type { Database } from "../../../db/database.ts";
import { pacer } from "../../pacer.ts";
import { Chore } from "../chore.ts";
import type { InodeTable } from "../namespace/inode-table.ts";
import type { BlockMap } from "./block-map.ts";
import { BLOCKS_FOLDER, replicaFile, type Volumes } from "./volumes.ts";

const ROWS_AT_A_TIME = 500;
/** Lets a burst of deletions share one commit. */
const GATHER_MS = 20;

export interface CollectorParts {
  readonly database: Database;
  readonly inodes: InodeTable;
  readonly blocks: BlockMap;
  readonly volumes: Volumes;
  readonly onError: (error: unknown) => void;
}

/** Frees what no file needs any more, but never a block that a reader or writer holds. */
export class Collector {
  readonly chore: Chore;
  readonly #parts: CollectorParts;
  readonly #holds = new Map<number, number>();
  readonly #unwanted = new Set<number>();
  readonly #deferred = new Set<number>();
  #holdsOnAll = 0;
  /** Whoever makes a replica of an existing block must let this finish first. */
  removing: Promise<unknown> = Promise.resolve();

  constructor(parts: CollectorParts) {
    this.#parts = parts;
    this.chore = new Chore((signal) => this.#collect(signal), parts.onError);
  }

  /** Gives the function that lets go, which may be called more than once. */
  hold(blocks: readonly { readonly id: number }[]): () => void {
    const ids = blocks.map(({ id }) => id);
    for (const id of ids) this.#holds.set(id, (this.#holds.get(id) ?? 0) + 1);
    return () => {
      for (const id of ids.splice(0)) {
        const holds = this.#holds.get(id)! - 1;
        if (holds > 0) this.#holds.set(id, holds);
        else this.#holds.delete(id);
        if (holds === 0 && this.#deferred.delete(id)) this.tidy(id);
      }
    };
  }

  /** Removes no replica at all until `work` is done. */
  async holdingAll<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#holdsOnAll += 1;
    try {
      return await work();
    } finally {
      this.#holdsOnAll -= 1;
      this.chore.request();
    }
  }

  /** Removes the replicas of a block that the block map does not list. */
  tidy(block: number): void {
    this.#unwanted.add(block);
    this.chore.request();
  }

  /** Finds the replicas that a crash left behind. */
  async sweep(signal: AbortSignal): Promise<void> {
    const pace = pacer();
    for (const volume of this.#parts.volumes.all) {
      const top = path.join(volume.folder, BLOCKS_FOLDER);
      for (const shard of existsSync(top) ? await readdir(top) : []) {
        for (const name of /^\d+$/.test(shard) ? await readdir(path.join(top, shard)) : []) {
          if (signal.aborted) return;
          const id = Number(/^blk_(\d+)$/.exec(name)?.[1]);
          if (id && !this.#isListed(id, volume.id)) this.tidy(id);
          await pace();
        }
      }
    }
  }

  async #collect(signal: AbortSignal): Promise<void> {
    const { database, inodes, blocks } = this.#parts;
    // Files first, as on a full disk the database has no room until they are gone.
    await this.#removeUnwanted(signal);
    await setTimeout(GATHER_MS);
    for (let isBusy = true; isBusy && !signal.aborted;) {
      const [hadInodes, ids] = await database.write(
        () => [inodes.removeDeleted(ROWS_AT_A_TIME), blocks.removeAbandoned()] as const,
      );
      for (const id of ids) this.#unwanted.add(id);
      await this.#removeUnwanted(signal);
      isBusy = hadInodes || ids.length > 0;
    }
  }

  async #removeUnwanted(signal: AbortSignal): Promise<void> {
    for (const id of this.#unwanted) {
      if (signal.aborted || this.#holdsOnAll > 0) return;
      this.#unwanted.delete(id);
      if (this.#holds.has(id)) {
        this.#deferred.add(id);
        continue;
      }
      const unlisted = this.#parts.volumes.all.filter((volume) => !this.#isListed(id, volume.id));
      this.removing = Promise.allSettled(unlisted.map((volume) => unlink(replicaFile(volume, id))));
      await this.removing;
    }
  }

  #isListed(id: number, volume: number): boolean {
    const block = this.#parts.blocks.get(id);
    return !!block && [...block.volumes, ...block.damaged].includes(volume);
  }
}
