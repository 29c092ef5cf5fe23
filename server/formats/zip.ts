import { Readable } from "node:stream";
import { promisify } from "node:util";
import zlib from "node:zlib";

// Zip libraries build several streams for each file, write the directory in one go, and yazl looks
// through all entries for each one: 100,000 files would hold up the server for minutes.
//
//     zip = (header, deflated bytes, descriptor)..., directory record..., [zip64 end, locator], end
const ZIP64_VERSION = 45;
const MADE_ON_UNIX = 0x300;
const HAS_DESCRIPTOR = 0x8;
const UTF8_NAME = 0x800;
const DEFLATED = 8;
const [MAX_16, MAX_32] = [0xffff, 0xffffffff];
const EMPTY_LAST_BLOCK = Uint8Array.of(3, 0);
const PIECES_AT_ONCE = 3;
const RECORDS_IN_BATCH = 500;

const deflateRaw = promisify(zlib.deflateRaw);

export interface ZipEntry {
  /** A folder's ends with a slash. */
  readonly name: string;
  readonly modificationTime: number;
  /** From 0, for what is compressed already, to 9. */
  readonly level: number;
  readonly content?: Uint8Array | AsyncIterable<Uint8Array>;
}

interface Totals {
  crc: number;
  length: number;
  stored: number;
}

type Field = readonly [bytes: 1 | 2 | 4 | 8, value: number];

/** A zip of any size, in pieces. Only its directory is held in memory. */
export async function* zipped(entries: AsyncIterable<ZipEntry>): AsyncGenerator<Uint8Array> {
  const batches: Buffer[] = [];
  const records: Buffer[] = [];
  let [offset, count] = [0, 0];
  for await (const entry of entries) {
    const { content, level } = entry;
    const totals = { crc: 0, length: 0, stored: 0 };
    const header = localHeader(entry);
    let ending: Uint8Array[] = [header];
    if (content instanceof Uint8Array) {
      const bytes = zlib.deflateRawSync(content, { level });
      add(totals, content, bytes);
      ending = [header, bytes, descriptor(totals)];
    } else if (content) {
      yield header;
      yield* deflated(content, level, totals);
      ending = [descriptor(totals)];
    }
    yield Buffer.concat(ending);
    records.push(directoryRecord(entry, totals, offset));
    if (++count % RECORDS_IN_BATCH === 0) batches.push(Buffer.concat(records.splice(0)));
    offset += header.length + totals.stored + (content ? ending.at(-1)!.length : 0);
  }
  batches.push(Buffer.concat(records));
  yield* batches;
  const size = batches.reduce((sum, { length }) => sum + length, 0);
  yield endRecords(count, size, offset);
}

/** Pieces that end on a flush join up into one stream, so several cores can share the work. */
async function* deflated(
  content: AsyncIterable<Uint8Array>,
  level: number,
  totals: Totals,
): AsyncGenerator<Uint8Array> {
  const deflate = async (piece: Buffer): Promise<[Buffer, Buffer]> => {
    const chunkSize = piece.length + 1024;
    const finishFlush = zlib.constants.Z_SYNC_FLUSH;
    return [piece, await deflateRaw(piece, { level, chunkSize, finishFlush })];
  };
  const source = Readable.from(content, { highWaterMark: 1 });
  for await (const [piece, bytes] of source.map(deflate, { concurrency: PIECES_AT_ONCE })) {
    add(totals, piece, bytes);
    yield bytes;
  }
  totals.stored += EMPTY_LAST_BLOCK.length;
  yield EMPTY_LAST_BLOCK;
}

function add(totals: Totals, piece: Uint8Array, stored: Uint8Array): void {
  totals.crc = zlib.crc32(piece, totals.crc);
  totals.length += piece.length;
  totals.stored += stored.length;
}

function localHeader(entry: ZipEntry): Buffer {
  const name = Buffer.from(entry.name);
  const unknownYet: Field[] = [[4, 0], [4, 0], [4, 0]]; // prettier-ignore
  const start = pack([4, 0x04034b50], ...common(entry), ...unknownYet, [2, name.length], [2, 0]);
  return Buffer.concat([start, name]);
}

function descriptor({ crc, length, stored }: Totals): Buffer {
  const width = Math.max(length, stored) >= MAX_32 ? 8 : 4;
  return pack([4, 0x08074b50], [4, crc], [width, stored], [width, length]);
}

function directoryRecord(entry: ZipEntry, { crc, length, stored }: Totals, offset: number): Buffer {
  const name = Buffer.from(entry.name);
  const large = [length, stored, offset].filter((value) => value >= MAX_32);
  const seconds = Math.floor(entry.modificationTime / 1000);
  const extra = pack(
    ...extraField(0x5455, [
      [1, 1],
      [4, Math.max(0, seconds)],
    ]),
    ...extraField(
      1,
      large.map((value) => [8, value]),
    ),
  );
  const attributes = entry.content ? 0o100644 * 2 ** 16 : 0o40755 * 2 ** 16 + 0x10;
  const start = pack(
    [4, 0x02014b50], [2, MADE_ON_UNIX | ZIP64_VERSION], ...common(entry),
    [4, crc], [4, stored], [4, length],
    [2, name.length], [2, extra.length], [2, 0], [2, 0], [2, 0], [4, attributes], [4, offset],
  ); // prettier-ignore
  return Buffer.concat([start, name, extra]);
}

function endRecords(count: number, size: number, offset: number): Buffer {
  const end: Field[] = [
    [4, 0x06054b50], [4, 0], [2, count], [2, count], [4, size], [4, offset], [2, 0],
  ]; // prettier-ignore
  if (count < MAX_16 && offset + size < MAX_32) return pack(...end);
  return pack(
    [4, 0x06064b50], [8, 44], [2, ZIP64_VERSION], [2, ZIP64_VERSION], [8, 0],
    [8, count], [8, count], [8, size], [8, offset],
    [4, 0x07064b50], [4, 0], [8, offset + size], [4, 1],
    ...end,
  ); // prettier-ignore
}

/** The version needed, flags, method and MS-DOS time, which is local and from 1980 to 2107. */
function common({ content, modificationTime }: ZipEntry): Field[] {
  const time = new Date(modificationTime);
  const years = Math.max(0, Math.min(127, time.getFullYear() - 1980 || 0));
  return [
    [2, 20],
    [2, UTF8_NAME | (content ? HAS_DESCRIPTOR : 0)],
    [2, content ? DEFLATED : 0],
    [2, (time.getHours() << 11) | (time.getMinutes() << 5) | (time.getSeconds() >> 1)],
    [2, (years << 9) | ((time.getMonth() + 1) << 5) | time.getDate()],
  ];
}

function extraField(id: number, fields: Field[]): Field[] {
  return fields.length > 0 ? [[2, id], [2, sizeOf(fields)], ...fields] : [];
}

function sizeOf(fields: readonly Field[]): number {
  return fields.reduce((sum, [bytes]) => sum + bytes, 0);
}

/** Little-endian. A value that does not fit becomes all ones, which sends a reader to zip64's. */
function pack(...fields: Field[]): Buffer {
  const packed = Buffer.allocUnsafe(sizeOf(fields));
  let at = 0;
  for (const [bytes, value] of fields) {
    if (bytes === 8) at = packed.writeBigUInt64LE(BigInt(value), at);
    else at = packed.writeUIntLE(Math.min(value, 256 ** bytes - 1), at, bytes);
  }
  return packed;
}
