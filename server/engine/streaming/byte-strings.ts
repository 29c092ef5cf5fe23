// Scripts deal in bytes, as they do on Hadoop. Here those are strings with a byte in each character.

export function toByteString(text: string | Uint8Array): string {
  const isAscii = typeof text === "string" && Buffer.byteLength(text) === text.length;
  return isAscii ? text : Buffer.from(text).toString("latin1");
}

export function fromByteString(bytes: string): string {
  return Buffer.from(bytes, "latin1").toString();
}

/** Hadoop's running hash over signed bytes. */
export function hashBytes(bytes: string, seed: number): number {
  let hash = seed;
  for (let at = 0; at < bytes.length; at++) {
    hash = (Math.imul(hash, 31) + ((bytes.charCodeAt(at) << 24) >> 24)) | 0;
  }
  return hash;
}
