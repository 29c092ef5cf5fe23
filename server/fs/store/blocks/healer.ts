import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { isErrorKind } from "../../../../shared/errors.ts";
import { syncFolder } from "../../sync-folder.ts";
import { Chore } from "../chore.ts";
import type { FileLocks } from "../file-locks.ts";
import type { Block, BlockHealth } from "./block-map.ts";
import type { Collector, CollectorParts } from "./collector.ts";
import { volumesInTurn, type VolumeFolder } from "./placement.ts";
import { bytesOf, inspectReplica, isMissing } from "./replicas.ts";
import { prepareReplica, STAGING_FOLDER } from "./volumes.ts";

const RETRY_MS = 1000;

export interface HealerParts extends CollectorParts {
  readonly collector: Collector;
  readonly locks: FileLocks;
  /** The folder in which tasks report the blocks that they had to read around. */
  readonly suspects: string;
}

/** Gives each block as many good replicas as its file asks for and the volumes allow. */
export class Healer {
  readonly chore: Chore;
  readonly #parts: HealerParts;
  readonly #queue = new Set<number>();

  constructor(parts: HealerParts) {
    this.#parts = parts;
    this.chore = new Chore((signal) => this.#work(signal), parts.onError);
  }

  examine(block: number): void {
    this.#queue.add(block);
    this.chore.request();
  }

  /** Examines the block if its row alone shows that something is amiss. */
  review(
    { id, volumes, damaged }: Pick<Block, "id" | "volumes" | "damaged">,
    replication: number,
  ): void {
    const known = this.#parts.volumes;
    const settled = known.among(volumes).filter(({ isRetired }) => !isRetired);
    const wanted = Math.min(replication, known.active.length);
    if (damaged.length > 0 || settled.length !== wanted || volumes.length !== wanted)
      this.examine(id);
  }

  /** Looks for replicas that are gone, without reading any. */
  async patrol(signal: AbortSignal): Promise<void> {
    const { blocks, volumes } = this.#parts;
    for await (const batch of blocks.survey()) {
      if (signal.aborted) return;
      for (const block of batch) {
        const isGone = volumes.among(block.volumes).some((volume) => isMissing(block, volume));
        if (isGone) this.examine(block.id);
        else this.review(block, block.replication);
      }
    }
  }

  async #work(signal: AbortSignal): Promise<void> {
    const { blocks, locks, suspects, onError } = this.#parts;
    for (const name of await readdir(suspects)) {
      if (Number(name)) this.#queue.add(Number(name));
      await rm(path.join(suspects, name), { force: true });
    }
    for (const id of this.#queue) {
      if (signal.aborted) return;
      this.#queue.delete(id);
      const health = blocks.health(id);
      if (!health) continue;
      // An append may last for hours, and other blocks must not wait for it.
      if (locks.isLocked(health.file)) setTimeout(() => this.examine(id), RETRY_MS).unref();
      else await locks.holding([health.file], () => this.#repair(health)).catch(onError);
    }
  }

  async #repair({ id, replication }: BlockHealth): Promise<void> {
    const { database, blocks, volumes, collector } = this.#parts;
    const block = blocks.get(id);
    if (!block) return;
    const release = collector.hold([block]);
    try {
      await collector.removing;
      const listed = [...block.volumes, ...block.damaged];
      const good: number[] = [];
      for (const volume of volumes.among(listed)) {
        if ((await inspectReplica(block, volume)) === "good") good.push(volume.id);
      }
      const kept = await this.#replenish(block, good, replication);
      // While a block is short of replicas, even a bad one may turn out to be of use.
      const isWhole = kept.length >= Math.min(replication, volumes.active.length);
      const nowGood = isWhole ? kept : [...new Set([...kept, ...good])];
      const damaged = isWhole ? [] : listed.filter((volume) => !nowGood.includes(volume));
      await database.write(() => blocks.setReplicas(id, nowGood, damaged));
    } finally {
      release();
      collector.tidy(id);
    }
  }

  /** Gives the active volumes that hold a good replica afterwards, at most `replication` of them. */
  async #replenish(block: Block, good: readonly number[], replication: number): Promise<number[]> {
    const { active } = this.#parts.volumes;
    const kept = good
      .filter((id) => active.some((volume) => volume.id === id))
      .slice(0, replication);
    const listed = [...block.volumes, ...block.damaged];
    const candidates = volumesInTurn(active, block.id)
      .filter(({ id }) => !kept.includes(id))
      .sort((a, b) => Number(listed.includes(b.id)) - Number(listed.includes(a.id)));
    for (const volume of candidates) {
      if (kept.length === replication) break;
      try {
        await this.#copy(block, volume);
        kept.push(volume.id);
      } catch (error) {
        if (isErrorKind(error, "corruptData")) break;
        this.#parts.onError(error);
      }
    }
    return kept;
  }

  async #copy(block: Block, volume: VolumeFolder): Promise<void> {
    const draft = path.join(volume.folder, STAGING_FOLDER, randomUUID());
    await mkdir(path.dirname(draft), { recursive: true });
    try {
      await writeFile(draft, bytesOf(this.#parts.volumes.locate(block)), { flush: true });
      const file = await prepareReplica(volume, block.id);
      await rename(draft, file);
      await syncFolder(path.dirname(file));
    } finally {
      await rm(draft, { force: true });
    }
  }
}
