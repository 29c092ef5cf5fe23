import type { ByteSource } from "../../../shared/bytes.ts";
import { isErrorKind } from "../../../shared/errors.ts";
import type { Preview, PreviewOptions } from "../../../shared/preview.ts";
import { type Container, containerOf, HEAD_BYTES } from "../container-kind.ts";
import { hexPage } from "./hex-preview.ts";

const TABLE_READERS = {
  sequenceFile: async () => (await import("./record-preview.ts")).sequenceFilePage,
  avro: async () => (await import("./avro-preview.ts")).avroPage,
  parquet: async () => (await import("./parquet-preview.ts")).parquetPage,
};

export async function containerOfFile(source: ByteSource, path: string): Promise<Container> {
  return containerOf(await source.read(0, HEAD_BYTES), path);
}

/** One page of any file. A file that cannot be decoded at all is shown in hex, with the reason. */
export async function previewOf(
  source: ByteSource,
  path: string,
  options: PreviewOptions,
): Promise<Preview> {
  const container = await containerOfFile(source, path);
  try {
    if (container.kind === "stream") {
      const { streamPreview } = await import("./stream-preview.ts");
      return await streamPreview({ source, path, codec: container.codec }, options);
    }
    const readTable = await TABLE_READERS[container.kind]();
    const views = ["table", "hex"] as const;
    if (options.as !== "hex") return { views, ...(await readTable(source, path, options)) };
    return { views, format: ["Binary"], ...(await hexPage(source, options)) };
  } catch (error) {
    if (!isErrorKind(error, "io", "unsupported")) throw error;
    const page = await hexPage(source, options);
    return { views: ["hex"], format: ["Binary"], ...page, problem: error.message };
  }
}
