/** RFC 9530's header, with which Howdah sends a whole file's CRC32C along with its bytes. */
export const DIGEST_HEADER = "repr-digest";

export function formatDigest(crc32c: number): string {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32BE(crc32c);
  return `crc32c=:${bytes.toString("base64")}:`;
}

export function parseDigest(header = ""): number | undefined {
  const encoded = /\bcrc32c=:([\w+/]{6})==:/.exec(header)?.[1];
  return encoded === undefined ? undefined : Buffer.from(encoded, "base64").readUInt32BE();
}
