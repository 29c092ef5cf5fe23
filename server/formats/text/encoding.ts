import { isAscii, isUtf8, transcode } from "node:buffer";
import { getBOMEncoding, normalizeEncoding } from "@exodus/bytes/encoding-lite.js";
import { HowdahError } from "../../../shared/errors.ts";

export const UTF_8 = "utf-8";
export const LONGEST_BOM = 3;
/** In these, a byte's meaning depends on its position or on earlier escapes. */
const UNCUTTABLE = ["utf-16le", "utf-16be", "iso-2022-jp"];

/** Gives undefined for bytes that are not valid. */
export type Decode = (bytes: Buffer) => string | undefined;

/** A byte order mark names the encoding, else the label, else it is UTF-8. */
export function encodingOf(head: Uint8Array, label: string | undefined): string {
  const named = normalizeEncoding(label || UTF_8);
  if (named === null || named === "replacement") {
    throw new HowdahError(
      "illegalArgument",
      `Unknown encoding "${label}". Set howdah.input.encoding to a name such as utf-8, gb18030, big5, shift_jis, euc-kr, windows-1252 or utf-16le.`,
    );
  }
  return getBOMEncoding(head) ?? named;
}

/** Whether a delimiter's bytes always mean the delimiter. In GBK, "|" can be half a character. */
export function canCutBytes(encoding: string, delimiter = ""): boolean {
  if (encoding === UTF_8) return true;
  const lowestTrailByte = 0x30;
  return (
    !UNCUTTABLE.includes(encoding) && Buffer.from(delimiter).every((byte) => byte < lowestTrailByte)
  );
}

/** The tables for legacy encodings are loaded only when one is used. */
async function createDecoder(
  encoding: string,
  fatal: boolean,
): Promise<InstanceType<typeof TextDecoder>> {
  const library = await import("@exodus/bytes/encoding.js");
  return new library.TextDecoder(encoding, { fatal, ignoreBOM: true });
}

export async function decoderFor(encoding: string, strict: boolean): Promise<Decode> {
  if (encoding === UTF_8) {
    return (bytes) => {
      if (isAscii(bytes)) return bytes.toString("latin1");
      // Several times as fast as decoding UTF-8 directly.
      if (isUtf8(bytes)) return transcode(bytes, "utf8", "utf16le").toString("utf16le");
      return strict ? undefined : bytes.toString();
    };
  }
  const decoder = await createDecoder(encoding, strict);
  return (bytes) => {
    try {
      return decoder.decode(bytes);
    } catch {
      return undefined;
    }
  };
}

/** When strict, the first bad character becomes a byte that fails as UTF-8 in the same record. */
export async function* toUtf8(
  chunks: AsyncIterable<Uint8Array>,
  encoding: string,
  strict: boolean,
): AsyncGenerator<Uint8Array> {
  const decoder = await createDecoder(encoding, false);
  const checker = strict ? await createDecoder(encoding, true) : undefined;
  const convert = (chunk: Uint8Array, stream: boolean): Buffer => {
    const bytes = Buffer.from(decoder.decode(chunk, { stream }));
    try {
      checker?.decode(chunk, { stream });
    } catch {
      const replaced = bytes.indexOf("\uFFFD");
      if (replaced >= 0) bytes[replaced] = 0xff;
    }
    return bytes;
  };
  for await (const chunk of chunks) yield convert(chunk, true);
  yield convert(new Uint8Array(0), false);
}

/** Only ever a suggestion in a message: nothing is decoded on a guess. */
export async function likelyEncoding(bytes: Buffer, failed: string): Promise<string> {
  if (failed !== UTF_8 && isUtf8(bytes)) return UTF_8;
  const sample = bytes.subarray(0, 4096);
  const zeros = sample.filter((byte) => byte === 0).length;
  if (zeros > sample.length / 8) return sample.indexOf(0) % 2 === 1 ? "utf-16le" : "utf-16be";
  // Western accents stand alone among ASCII letters; Chinese characters are pairs of high bytes.
  const high = bytes.filter((byte) => byte >= 0x80).length;
  const paired = bytes.filter((byte, index) => byte >= 0x80 && bytes[index + 1] >= 0x80).length;
  const chinese = paired >= high / 3 && (await decoderFor("gb18030", true))(bytes) !== undefined;
  return chinese ? "gb18030" : "windows-1252";
}
