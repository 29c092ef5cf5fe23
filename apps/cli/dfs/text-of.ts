import { bufferSource, ChunkReader } from "../../../server/formats/chunks.ts";
import { readAsText } from "../../../server/formats/read-as-text.ts";
import type { OpenedFile } from "../../../server/fs/file-system.ts";
import type { ByteSource } from "../../../shared/bytes.ts";
import { contentOf, type Item } from "./item.ts";

export async function textOf(item: Item): Promise<AsyncIterable<Uint8Array>> {
  const content = await contentOf(item);
  return content instanceof Uint8Array
    ? readAsText(bufferSource(content), item.path)
    : streamedText(item);
}

/** After a look at its header, the rest of a file comes in one request. */
async function* streamedText({ fs, path, status }: Item): AsyncGenerator<Uint8Array> {
  let content: OpenedFile | undefined;
  let input: ChunkReader | undefined;
  const source: ByteSource = {
    length: status.length,
    async read(offset, length) {
      if (input?.position !== offset) {
        content?.destroy();
        content = await fs.open(path, { offset });
        input = new ChunkReader(content, offset);
      }
      await input.fill(length);
      return input.take(length);
    },
  };
  try {
    yield* readAsText(source, path);
  } finally {
    content?.destroy();
  }
}
