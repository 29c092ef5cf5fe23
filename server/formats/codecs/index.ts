import { HowdahError } from "../../../shared/errors.ts";
import type { Codec } from "./codec.ts";

export type { Codec, LoadedCodec } from "./codec.ts";

const PACKAGE = "org.apache.hadoop.io.compress";

export const CODECS: readonly Codec[] = [
  {
    name: "gzip",
    extension: ".gz",
    className: `${PACKAGE}.GzipCodec`,
    splittable: false,
    load: async () => (await import("./zlib.ts")).gzip,
  },
  {
    name: "deflate",
    extension: ".deflate",
    className: `${PACKAGE}.DefaultCodec`,
    splittable: false,
    load: async () => (await import("./zlib.ts")).deflate,
  },
  {
    name: "bzip2",
    extension: ".bz2",
    className: `${PACKAGE}.BZip2Codec`,
    splittable: true,
    load: async () => (await import("./bzip2.ts")).bzip2,
  },
  {
    name: "snappy",
    extension: ".snappy",
    className: `${PACKAGE}.SnappyCodec`,
    splittable: false,
    load: async () => (await import("./snappy.ts")).snappy,
  },
  {
    name: "lz4",
    extension: ".lz4",
    className: `${PACKAGE}.Lz4Codec`,
    splittable: false,
    load: async () => (await import("./lz4.ts")).lz4,
  },
  {
    name: "zstd",
    extension: ".zst",
    className: `${PACKAGE}.ZStandardCodec`,
    splittable: false,
    load: async () => (await import("./zstd.ts")).zstd,
  },
];

export function codecForPath(path: string): Codec | undefined {
  const name = path.toLowerCase();
  return CODECS.find((codec) => name.endsWith(codec.extension));
}

/** Takes Hadoop's class name, with or without its package and "Codec", a name or an extension. */
export function codecNamed(classOrAlias: string): Codec {
  const wanted = aliasOf(classOrAlias.trim());
  const found = CODECS.find((codec) =>
    [codec.name, codec.extension, codec.className].some((name) => aliasOf(name) === wanted),
  );
  if (found) return found;
  const choices = CODECS.map((codec) => codec.name).join(", ");
  throw new HowdahError(
    "illegalArgument",
    `Unknown compression codec "${classOrAlias}". Choose one of ${choices}, by that name or by its class, such as ${CODECS[0].className}.`,
  );
}

function aliasOf(name: string): string {
  return name
    .replace(PACKAGE, "")
    .replace(/^\.|codec$/gi, "")
    .toLowerCase();
}
