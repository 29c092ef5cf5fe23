import { gzipSync } from "node:zlib";
import { asMegabytes, asMillis, measured, medianMillis, report } from "./support/bench.ts";
import { loadMillis, SCALES, scrollFigures, timeLoad, withPage } from "./support/browser.ts";
import { repeatedTo, salesRows } from "./support/inputs.ts";
import { withServer } from "./support/server.ts";

const FILE_BYTES = 5e9;
const CONTENT = '[aria-label="File content"]';

/** The explorer's preview of a 5 GB file, in a real browser. */
export async function run(): Promise<void> {
  const piece = salesRows();
  await withServer(async ({ server, pid, howdah }) => {
    await howdah.fs.create("/sales.csv", repeatedTo(FILE_BYTES, piece));
    await howdah.fs.create("/sales.csv.gz", repeatedTo(FILE_BYTES, piece, gzipSync(piece)));
    const views = {
      "head as a table": "sales.csv",
      "middle as text": `sales.csv?as=text&offset=${FILE_BYTES / 2}`,
      "tail as text": "sales.csv?as=text&before=end",
      "head, through gzip": "sales.csv.gz?as=text",
    };
    for (const [name, view] of Object.entries(views)) {
      const url = `/api/preview?path=/${view.replace("?", "&")}`;
      const { result, peakBytes } = await measured(pid, () =>
        medianMillis(9, async () => (await server.fetch(url)).text()),
      );
      report(`5 GB file, ${name}, by REST`, asMillis(result), `peak ${asMegabytes(peakBytes)}`);
    }
    await withPage(server, async (page) => {
      for (const [name, view] of Object.entries(views)) {
        const millis = await loadMillis(page, `/explorer/${view}`, CONTENT);
        report(`5 GB file, ${name}, in a new tab`, asMillis(millis));
      }
      report("Scrolling its page", ...(await scrollFigures(page, CONTENT, 100)));
      for (const scale of SCALES) {
        const columns = Array.from({ length: 30 * scale }, (_, index) => index);
        const rows = Array.from({ length: 1000 * scale }, (_, row) =>
          columns.map((column) => (row * column) % 97),
        );
        await howdah.fs.create(`/${scale}.csv`, Buffer.from(rows.join("\n")));
        await howdah.fs.create(`/${scale}.json`, Buffer.from(JSON.stringify(rows.slice(0, 50))));
        await timeLoad(
          page,
          `a table of ${columns.length} columns`,
          `/explorer/${scale}.csv`,
          "td",
        );
        await timeLoad(
          page,
          `JSON of ${50 * columns.length} numbers`,
          `/explorer/${scale}.json`,
          CONTENT,
        );
      }
    });
  });
}
