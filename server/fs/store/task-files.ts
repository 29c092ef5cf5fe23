import { randomInt, randomUUID } from "node:crypto";
import { closeSync, fdatasyncSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { ByteSink, ByteSource } from "../../../shared/bytes.ts";
import { leaveHeadroom } from "../headroom.ts";
import { BlockReader, type LocatedBlock, type LocatedFile } from "./blocks/block-reader.ts";
import { ChunkChecksums } from "./blocks/chunk-checksums.ts";
import { EarlySync } from "./blocks/early-sync.ts";
import { volumesInTurn, writeFailure, type VolumeFolder } from "./blocks/placement.ts";
import { readIntoSync } from "./blocks/replica-io.ts";
import type { Layout } from "./namespace/inode.ts";

export interface StoreLocation extends LocatedFile {
  readonly kind: "store";
  /** A task leaves a file here, named by its id, for each block that needs the healer. */
  readonly suspects?: string;
}

export interface StoreTarget extends Layout {
  readonly kind: "store";
  readonly volumes: readonly VolumeFolder[];
  /** The folder to write in, relative to a volume. */
  readonly stage: string;
}

export function openStoreFile(location: StoreLocation): ByteSource & { close(): void } {
  const reader = new BlockReader(location, {
    readInto: readIntoSync,
    onSuspect(block) {
      if (!location.suspects) return;
      try {
        writeFileSync(path.join(location.suspects, String(block)), "");
      } catch {
        // The read matters more than the report.
      }
    },
  });
  return {
    length: reader.length,
    read: (position, length) => reader.read(position, length),
    close() {},
  };
}

export function createStoreFile(target: StoreTarget): ByteSink & { close(): StoreLocation } {
  const blocks: LocatedBlock[] = [];
  let draft: DraftBlock | undefined;
  let length = 0;
  const finishBlock = (): void => {
    if (draft) blocks.push(draft.finish(length - draft.checksums.length));
    draft = undefined;
  };
  return {
    write(bytes) {
      for (let at = 0; at < bytes.length;) {
        draft ??= new DraftBlock(target);
        const piece = bytes.subarray(at, at + target.blockSize - draft.checksums.length);
        draft.write(piece);
        at += piece.length;
        length += piece.length;
        if (draft.checksums.length === target.blockSize) finishBlock();
      }
    },
    close() {
      finishBlock();
      return { kind: "store", path: "a task's output", length, blocks };
    },
  };
}

/** A block in the staging folders. It gets its id when the job commits. */
class DraftBlock {
  readonly checksums = new ChunkChecksums();
  readonly #volumes: readonly VolumeFolder[];
  readonly #replicas: { volume: number; file: string; descriptor: number; early: EarlySync }[];

  constructor({ volumes, stage, replication }: StoreTarget) {
    this.#volumes = volumesInTurn(volumes, randomInt(volumes.length)).slice(0, replication);
    if (this.#volumes.length === 0) throw writeFailure(volumes);
    this.#replicas = this.#explained(() =>
      this.#volumes.map(({ id, folder }) => {
        const file = path.join(folder, stage, randomUUID());
        mkdirSync(path.dirname(file), { recursive: true });
        return { volume: id, file, descriptor: openSync(file, "wx"), early: new EarlySync(file) };
      }),
    );
  }

  write(bytes: Uint8Array): void {
    for (const { folder } of this.#volumes) leaveHeadroom(folder, bytes.length);
    this.checksums.add(bytes);
    this.#explained(() =>
      this.#replicas.forEach(({ descriptor, early }) => {
        writeFileSync(descriptor, bytes);
        early.wrote(bytes.length);
      }),
    );
  }

  finish(position: number): LocatedBlock {
    const replicas = this.#replicas.map(({ volume, file, descriptor, early }) => {
      early.release();
      this.#explained(() => fdatasyncSync(descriptor));
      closeSync(descriptor);
      return { volume, file };
    });
    return {
      id: 0,
      position,
      length: this.checksums.length,
      checksums: this.checksums.encode(),
      replicas,
    };
  }

  #explained<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw writeFailure(this.#volumes, error);
    }
  }
}
