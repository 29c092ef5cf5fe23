import type { ByteSource } from "../../../../shared/bytes.ts";
import { HowdahError } from "../../../../shared/errors.ts";
import { countWhile } from "../../count-while.ts";
import { crc32c } from "../../crc32c.ts";
import { CHUNK_BYTES, decodeChecksums } from "./chunk-checksums.ts";
import { blockName } from "./placement.ts";

/** All that it takes to read a block with no database. A replica's file holds the bare bytes. */
export interface LocatedBlock {
  readonly id: number;
  /** In its file. */
  readonly position: number;
  readonly length: number;
  readonly checksums: string;
  readonly replicas: readonly { readonly volume: number; readonly file: string }[];
}

export interface LocatedFile {
  readonly path: string;
  readonly length: number;
  readonly blocks: readonly LocatedBlock[];
}

export interface ReplicaAccess {
  /** Gives the number of bytes read. */
  readInto(file: string, target: Uint8Array, position: number): number | Promise<number>;
  /** A replica of this block could not be read, or was wrong. */
  onSuspect(block: number): void;
}

/** Reads a stored file. Each chunk is verified, and taken from another replica if it is wrong. */
export class BlockReader implements ByteSource {
  readonly length: number;
  readonly #file: LocatedFile;
  readonly #access: ReplicaAccess;
  #current?: { block: LocatedBlock; crcs: number[] };

  constructor(file: LocatedFile, access: ReplicaAccess) {
    this.length = file.length;
    this.#file = file;
    this.#access = access;
  }

  async read(position: number, length: number): Promise<Uint8Array> {
    const end = Math.min(position + length, this.length);
    const pieces: Uint8Array[] = [];
    for (let at = position; at < end;) {
      const { block, crcs } = this.#blockAt(at);
      const stop = Math.min(end, block.position + block.length);
      pieces.push(await this.#readBlock(block, crcs, at - block.position, stop - block.position));
      at = stop;
    }
    return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
  }

  #blockAt(position: number): { block: LocatedBlock; crcs: number[] } {
    const { blocks } = this.#file;
    const block = blocks[countWhile(blocks, (each) => each.position <= position) - 1];
    if (this.#current?.block !== block)
      this.#current = { block, crcs: decodeChecksums(block.checksums) };
    return this.#current;
  }

  async #readBlock(
    block: LocatedBlock,
    crcs: number[],
    start: number,
    end: number,
  ): Promise<Uint8Array> {
    const base = start - (start % CHUNK_BYTES);
    const bytes = Buffer.allocUnsafe(
      Math.min(block.length, Math.ceil(end / CHUNK_BYTES) * CHUNK_BYTES) - base,
    );
    let verified = 0;
    // Each replica takes over where the last went wrong, until all have failed on the same chunk.
    for (let turn = 0, failures = 0; verified < bytes.length; turn += 1, failures += 1) {
      if (turn === 1 || block.replicas.length === 0) this.#access.onSuspect(block.id);
      if (failures >= block.replicas.length) throw this.#lost(block, base + verified);
      const { file } = block.replicas[turn % block.replicas.length];
      const filled =
        verified + (await this.#tryRead(file, bytes.subarray(verified), base + verified));
      while (verified < bytes.length) {
        const chunk = bytes.subarray(verified, verified + CHUNK_BYTES);
        if (
          verified + chunk.length > filled ||
          crc32c(chunk) !== crcs[(base + verified) / CHUNK_BYTES]
        )
          break;
        verified += chunk.length;
        failures = 0;
      }
    }
    return bytes.subarray(start - base, end - base);
  }

  async #tryRead(file: string, target: Uint8Array, position: number): Promise<number> {
    try {
      return await this.#access.readInto(file, target, position);
    } catch (error) {
      // Running out of descriptors says nothing about the replica.
      if (/EMFILE|ENFILE/.test((error as NodeJS.ErrnoException).code ?? "")) throw error;
      return 0;
    }
  }

  #lost(block: LocatedBlock, offset: number): HowdahError {
    return new HowdahError(
      "corruptData",
      `Could not obtain block ${blockName(block.id)} of ${this.#file.path}: every replica is corrupt or missing at offset ${block.position + offset}. Run \`howdah fsck\`, then bring back the volume or upload the file again.`,
    );
  }
}
