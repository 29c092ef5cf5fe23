import { open, type FileHandle } from "node:fs/promises";
import path from "node:path";
import { syncFolder } from "../../sync-folder.ts";
import type { Block } from "./block-map.ts";
import { ChunkChecksums } from "./chunk-checksums.ts";
import { writeFailure, type VolumeFolder } from "./placement.ts";
import { prepareReplica, replicaFile } from "./volumes.ts";

const BATCH_BYTES = 2 ** 20;
const BATCH_PIECES = 1024;

interface Replica {
  readonly volume: VolumeFolder;
  readonly handle: FileHandle;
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
        const handle =
          length > 0
            ? await open(replicaFile(volume, id), "r+")
            : await open(await prepareReplica(volume, id), "w");
        this.#opened.push({ volume, handle });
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
    await this.#onEach(({ handle }) => handle.datasync());
    // Last of all, so that the blocks that share this sync share a commit too.
    if (start.length === 0) {
      await this.#close();
      await this.#onEach(({ volume }) => syncFolder(path.dirname(replicaFile(volume, start.id))));
    }
    if (this.#working.length === 0) await this.abort();
    this.#checkAlive();
    await this.#close();
    const volumes = this.#working.map(({ volume }) => volume.id);
    const damaged = [...start.volumes, ...start.damaged].filter((id) => !volumes.includes(id));
    return { ...start, length: this.length, checksums: this.#checksums.encode(), volumes, damaged };
  }

  /** Gives back the space of an unfinished block. */
  async abort(): Promise<void> {
    await this.#writing;
    await Promise.allSettled(this.#opened.map(({ handle }) => handle.truncate(this.#start.length)));
    await this.#close();
  }

  #flush(): Promise<void> {
    const [batch, position, length] = [this.#batch, this.#flushed, this.length - this.#flushed];
    this.#batch = [];
    this.#flushed = this.length;
    return this.#onEach(async ({ handle }) => {
      // A short write gives no reason; writing the rest does.
      let { bytesWritten: done } = await handle.writev(batch, position);
      while (done < length) {
        done += (await handle.write(Buffer.concat(batch), done, length - done, position + done))
          .bytesWritten;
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

  async #close(): Promise<void> {
    await Promise.allSettled(this.#opened.splice(0).map(({ handle }) => handle.close()));
  }
}
