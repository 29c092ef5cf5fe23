import { randomUUID } from "node:crypto";
import { closeSync, fsyncSync, openSync, readSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { ByteSink, ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { leaveHeadroom } from "../headroom.ts";

export interface LocalLocation {
  readonly kind: "local";
  /** In the platform's own form. */
  readonly file: string;
  readonly length: number;
}

export interface LocalTarget {
  readonly kind: "local";
  readonly folder: string;
}

export function openLocalFile({ file, length }: LocalLocation): ByteSource & { close(): void } {
  const descriptor = openSync(file, "r");
  return {
    length,
    async read(position, wanted) {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(wanted, length - position)));
      if (readSync(descriptor, bytes, 0, bytes.length, position) < bytes.length) {
        throw new HowdahError("io", `${file} became shorter while it was read. Run the job again.`);
      }
      return bytes;
    },
    close: () => closeSync(descriptor),
  };
}

export function createLocalFile({ folder }: LocalTarget): ByteSink & { close(): LocalLocation } {
  const file = path.join(folder, randomUUID());
  const descriptor = openSync(file, "wx");
  let length = 0;
  return {
    write(bytes) {
      leaveHeadroom(folder, bytes.length);
      writeFileSync(descriptor, bytes);
      length += bytes.length;
    },
    close() {
      fsyncSync(descriptor);
      closeSync(descriptor);
      return { kind: "local", file, length };
    },
  };
}
