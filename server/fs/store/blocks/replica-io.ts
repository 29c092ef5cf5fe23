import { closeSync, openSync, readSync } from "node:fs";
import { open } from "node:fs/promises";
import { CHUNK_BYTES } from "./chunk-checksums.ts";

export function readIntoSync(file: string, target: Uint8Array, position: number): number {
  const descriptor = openSync(file, "r");
  try {
    return readSync(descriptor, target, 0, target.length, position);
  } finally {
    closeSync(descriptor);
  }
}

/** One chunk is read on the spot, as the database's pages are: three trips to a thread cost more. */
export async function readInto(
  file: string,
  target: Uint8Array,
  position: number,
): Promise<number> {
  if (target.length <= CHUNK_BYTES) return readIntoSync(file, target, position);
  const handle = await open(file, "r");
  try {
    return (await handle.read(target, 0, target.length, position)).bytesRead;
  } finally {
    await handle.close();
  }
}
