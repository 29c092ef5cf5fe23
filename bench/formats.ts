import { readFileSync } from "node:fs";
import { CODECS } from "../server/formats/codecs/index.ts";
import { avroFileOf, sequenceFileOf, written } from "../server/formats/test-support.ts";
import { asMillis, asRate, report, timed } from "./support/bench.ts";
import { salesFile } from "./support/inputs.ts";
import { withServer, type BenchServer } from "./support/server.ts";
import { command, drain, reportWithStall } from "./support/stalls.ts";
import { zipOf } from "./support/transfers.ts";

const SIZES = [400_000, 4_000_000];

type Encode = (text: Buffer) => Promise<Buffer>;

function* salesOf(text: Buffer): Generator<{ customer: string; day: string; amount: number }> {
  for (const [, customer, day, amount] of text.toString().matchAll(/(.*),(.*),(.*)\n/g)) {
    yield { customer, day, amount: Number(amount) };
  }
}

function* pairsOf(text: Buffer): Generator<[string, number]> {
  for (const { customer, day, amount } of salesOf(text)) yield [`${customer},${day}`, amount];
}

const SALE = {
  type: "record" as const,
  name: "Sale",
  fields: [
    { name: "customer", type: "string" },
    { name: "day", type: "string" },
    { name: "amount", type: "long" },
  ],
};

const FILES: readonly (readonly [name: string, encode: Encode])[] = [
  ...CODECS.map(({ extension, load }): [string, Encode] => [
    `csv${extension}`,
    async (text) => {
      const codec = await load();
      return written((sink) => {
        const compressor = codec.compressor(sink);
        compressor.write(text);
        compressor.end();
      });
    },
  ]),
  ["seq", (text) => sequenceFileOf(pairsOf(text))],
  [
    "snappy.seq",
    (text) => sequenceFileOf(pairsOf(text), { compression: "BLOCK", codec: "snappy" }),
  ],
  ["avro", (text) => avroFileOf(SALE, salesOf(text))],
];

/** The same rows in each format. Rates count the bytes of the rows as CSV. */
export async function run(): Promise<void> {
  for (const rows of SIZES) {
    const text = readFileSync(salesFile(rows));
    await withServer(async (bench) => {
      const size = `${Math.round(text.length / 1e6)} MB`;
      await bench.howdah.fs.create("/sales.csv", text);
      await reportWithStall(bench.server, `${size} as a zip`, () =>
        zipOf(bench.server, "/sales.csv"),
      );
      for (const [name, encode] of FILES) {
        report(`${size} as ${name}`, ...(await figuresOf(bench, `/sales.${name}`, text, encode)));
      }
    });
  }
}

async function figuresOf(
  bench: BenchServer,
  file: string,
  text: Buffer,
  encode: Encode,
): Promise<string[]> {
  let bytes!: Buffer;
  const writing = await timed(async () => (bytes = await encode(text)));
  await bench.howdah.fs.create(file, bytes);
  const reading = await timed(() => command(bench.server, "dfs", "-text", file));
  const preview = async (query: string): Promise<string> =>
    asMillis(await timed(() => drain(bench.server, `/api/preview?path=${file}${query}`)));
  return [
    `written ${asRate(text.length, writing)}`,
    `dfs -text ${asRate(text.length, reading)}`,
    `preview ${await preview("")}`,
    `its tail ${await preview("&before=end")}`,
  ];
}
