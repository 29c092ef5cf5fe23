import type { ByteSource } from "../../../shared/bytes.ts";
import type { Preview, PreviewPosition } from "../../../shared/preview.ts";
import { asBuffer } from "../chunks.ts";
import { pageBounds } from "./slide.ts";

const PAGE_BYTES = 4096;
const ROW_BYTES = 16;

/** The bytes as they are stored, whatever the format. */
export async function hexPage(
  source: ByteSource,
  position: PreviewPosition,
): Promise<Pick<Preview, "content" | "extent">> {
  const total = source.length;
  const [low, high] = pageBounds(position, PAGE_BYTES, total);
  const start = low - (low % ROW_BYTES);
  const end = high === total ? high : high - (high % ROW_BYTES);
  return {
    content: { view: "hex", hex: asBuffer(await source.read(start, end - start)).toString("hex") },
    extent: { unit: "byte", origin: 0, start, end, total, atEnd: end === total, seeks: "offset" },
  };
}
