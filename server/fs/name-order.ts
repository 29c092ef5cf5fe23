/** HDFS sorts names by Java's signed bytes, so that those outside ASCII come first. */
export function nameOrder(name: string): Buffer {
  const bytes = Buffer.from(name);
  for (let at = 0; at < bytes.length; at += 1) bytes[at] ^= 0x80;
  return bytes;
}
