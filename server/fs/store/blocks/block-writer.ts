import { closeSync, fdatasync, ftruncate, openSync, write, writev, writevSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { syncFolder } from "../../sync-folder.ts";
import type { Block } from "./block-map.ts";
import { CHUNK_BYTES, ChunkChecksums } from "./chunk-checksums.ts";
import { writeFailure, type VolumeFolder } from "./placement.ts";
import { prepareReplica, replicaFile } from "./volumes.ts";

const BATCH_BYTES = 2 ** 20;
const BATCH_PIECES = 1024;

// A trip to a thread costs more than opening, closing or a small write, so those are done at once.
const [syncData, truncate] = [promisify(fdatasync), promisify(ftruncate)];
const [writeOne, writeMany] = [promisify(write), promisify(writev)];

interface Replica {
  readonly volume: VolumeFolder;
  readonly descriptor: number;
}

/**
 * Writes one block to its replicas, and carries on while at least one works. A block grows in
 * place: bytes past its recorded length do not count, so readers and crashes never see them.
 */
export class BlockWriter {
  readonly #start: Block;
  readonly #checksums: ChunkChecksums;
  readonly #opened: Replica[] = [];
  #working: Replica[] = [];
  #batch: Uint8Array[] = [];
  #flushed: number;
  #writing: Promise<void> = Promise.resolve();
  #failure?: { volume: VolumeFolder; cause: unknown };

  /** `start` is the block so far, which is empty if it is new. */
  constructor(start: Block) {
    this.#start = start;
    this.#checksums = new ChunkChecksums(start);
    this.#flushed = start.length;
  }

  get length(): number {
    return this.#checksums.length;
  }

  /** Opens replicas on the first `count` of the volumes that work. */
  async open(candidates: readonly VolumeFolder[], count: number): Promise<void> {
    const { id, length } = this.#start;
    for (const volume of candidates) {
      if (this.#opened.length === count) break;
      try {
        const descriptor =
          length > 0
            ? openSync(replicaFile(volume, id), "r+")
            : openSync(await prepareReplica(volume, id), "w");
        this.#opened.push({ volume, descriptor });
      } catch (cause) {
        this.#failure = { volume, cause };
      }
    }
    this.#working = [...this.#opened];
    this.#checkAlive();
  }

  /** Keeps `bytes` until they are on disk. The next batch gathers while the last is written. */
  async write(bytes: Uint8Array): Promise<void> {
    this.#checksums.add(bytes);
    if (this.#batch.push(bytes) < BATCH_PIECES && this.length - this.#flushed < BATCH_BYTES) return;
    await this.#writing;
    this.#checkAlive();
    this.#writing = this.#flush();
  }

  /** Makes the block durable. */
  async finish(): Promise<Block> {
    const start = this.#start;
    await this.#writing;
    await this.#flush();
    await this.#onEach(({ descriptor }) => syncData(descriptor));
    // Last of all, so that the blocks that share this sync share a commit too.
    if (start.length === 0) {
      await this.#onEach(({ volume }) => syncFolder(path.dirname(replicaFile(volume, start.id))));
    }
    if (this.#working.length === 0) await this.abort();
    this.#checkAlive();
    this.#close();
    const volumes = this.#working.map(({ volume }) => volume.id);
    const damaged = [...start.volumes, ...start.damaged].filter((id) => !volumes.includes(id));
    return { ...start, length: this.length, checksums: this.#checksums.encode(), volumes, damaged };
  }

  /** Gives back the space of an unfinished block. */
  async abort(): Promise<void> {
    await this.#writing;
    await Promise.allSettled(
      this.#opened.map(({ descriptor }) => truncate(descriptor, this.#start.length)),
    );
    this.#close();
  }

  #flush(): Promise<void> {
    const [batch, position, length] = [this.#batch, this.#flushed, this.length - this.#flushed];
    this.#batch = [];
    this.#flushed = this.length;
    return this.#onEach(async ({ descriptor }) => {
      let done =
        length <= CHUNK_BYTES
          ? writevSync(descriptor, batch, position)
          : (await writeMany(descriptor, batch, position)).bytesWritten;
      // A short write gives no reason; writing the rest does.
      while (done < length) {
        const rest = Buffer.concat(batch).subarray(done);
        done += (await writeOne(descriptor, rest, 0, rest.length, position + done)).bytesWritten;
      }
    });
  }

  async #onEach(work: (replica: Replica) => Promise<unknown>): Promise<void> {
    const attempts = this.#working.map((replica) =>
      work(replica).catch((cause: unknown) => {
        this.#failure = { volume: replica.volume, cause };
        this.#working = this.#working.filter((other) => other !== replica);
      }),
    );
    await Promise.all(attempts);
  }

  #checkAlive(): void {
    if (this.#working.length > 0) return;
    throw writeFailure(this.#failure ? [this.#failure.volume] : [], this.#failure?.cause);
  }

  #close(): void {
    for (const { descriptor } of this.#opened.splice(0)) {
      try {
        closeSync(descriptor);
      } catch {
        // Its bytes are synced or given up already.
      }
    }
  }
}
