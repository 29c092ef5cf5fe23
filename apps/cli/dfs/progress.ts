import { humanSize } from "./format.ts";
import type { Item } from "./item.ts";

const QUIET_MS = 1000;
const REDRAW_MS = 200;

export type Meter = (content: AsyncIterable<Uint8Array>) => AsyncIterable<Uint8Array>;

/** On a terminal, shows how a transfer is going once it has lasted a second. */
export async function withProgress(
  sources: readonly Item[],
  transfer: (meter: Meter) => Promise<void>,
): Promise<void> {
  if (!process.stderr.isTTY) return transfer((content) => content);
  const draw = (await import("log-update")).createLogUpdate(process.stderr, { showCursor: true });
  const total = await totalLength(sources);
  const start = Date.now();
  let done = 0;
  const timer = setInterval(() => {
    const elapsed = Date.now() - start;
    if (elapsed < QUIET_MS) return;
    const share =
      total >= done && total > 0
        ? ` of ${humanSize(total)} (${Math.floor((100 * done) / total)}%)`
        : "";
    draw(`${humanSize(done)}${share}, ${humanSize(Math.round((1000 * done) / elapsed))}/s`);
  }, REDRAW_MS);
  try {
    await transfer(async function* (content) {
      for await (const bytes of content) {
        done += bytes.length;
        yield bytes;
      }
    });
  } finally {
    clearInterval(timer);
    draw.clear();
  }
}

async function totalLength(sources: readonly Item[]): Promise<number> {
  let total = 0;
  for (const { fs, path, status } of sources) {
    total += (status.type === "FILE" ? status : await fs.contentSummary(path).catch(() => status))
      .length;
  }
  return total;
}
