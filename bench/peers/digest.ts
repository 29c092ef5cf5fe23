import type { Readable } from "node:stream";
import { crc32 } from "@node-rs/crc32";

/** The same for two outputs that hold the same lines, however those are shared between parts. */
export async function digestOf(
  parts: AsyncIterable<Readable> | Iterable<Readable>,
): Promise<string> {
  let [lines, sum] = [0, 0];
  for await (const part of parts) {
    let unfinished = "";
    for await (const text of part.setEncoding("utf8") as AsyncIterable<string>) {
      const finished = (unfinished + text).split("\n");
      unfinished = finished.pop()!;
      lines += finished.length;
      for (const line of finished) sum = (sum + crc32(line)) % 2 ** 48;
    }
  }
  return `${lines} lines, checksum ${sum}`;
}
