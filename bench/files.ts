import { rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { finished } from "node:stream/promises";
import { setTimeout } from "node:timers/promises";
import pidusage from "pidusage";
import { requestJson } from "../apps/client/api.ts";
import { readWhole } from "../server/fs/small-files.ts";
import { send } from "../server/fs/webhdfs/http.ts";
import {
  asMegabytes,
  asMillis,
  asRate,
  asRatio,
  medianMillis,
  report,
  timed,
} from "./support/bench.ts";
import { withServer, type BenchServer } from "./support/server.ts";
import { command, drain, reportWithStall } from "./support/stalls.ts";
import {
  GIGABYTE,
  gigabytes,
  inParallel,
  SMALL_CONTENT,
  SMALL_FILES,
  zipOf,
} from "./support/transfers.ts";

const FOLDER_FILES = 100_000;

export async function run(): Promise<void> {
  await withServer(largeFiles);
  await withServer(smallFiles);
  await withServer(hugeFolder);
}

async function largeFiles({ server, pid, howdah }: BenchServer): Promise<void> {
  const local = path.join(server.data, "local");
  let disk = 0;
  const show = async (what: string, count: number, work: () => Promise<unknown>): Promise<void> => {
    // The server alone: `measured` would add the task processes that wait for a job.
    let peakBytes = 0;
    const sample = async (): Promise<void> => {
      peakBytes = Math.max(peakBytes, (await pidusage(pid)).memory);
    };
    const sampler = setInterval(() => void sample(), 100);
    const millis = await timed(work).finally(() => clearInterval(sampler));
    const ratio = `${asRatio(disk / millis)} the disk`;
    report(
      `${count} GB ${what}`,
      asRate(count * GIGABYTE, millis),
      ratio,
      `server ${asMegabytes(peakBytes)}`,
    );
  };

  for (const count of [5, 1]) {
    // For each size, as a disk may be fast only until a cache is full.
    await rm(local, { force: true });
    disk = await timed(() => writeFile(local, gigabytes(count), { flush: true }));
    report(`${count} GB, written and synced straight to the disk`, asRate(count * GIGABYTE, disk));
    await show("up by WebHDFS", count, () => howdah.fs.create("/large", gigabytes(count)));
    await show("down by WebHDFS", count, async () =>
      finished((await howdah.fs.open("/large")).resume()),
    );
    await howdah.fs.delete("/large");
  }
  await show("up by tus", 1, () =>
    send(new URL("/api/uploads", server.url), {
      method: "POST",
      body: gigabytes(1),
      headers: {
        Authorization: `Bearer ${server.token}`,
        "Content-Type": "application/offset+octet-stream",
        "Tus-Resumable": "1.0.0",
        "Upload-Length": GIGABYTE,
        "Upload-Metadata": `path ${btoa("/tus")}`,
      },
    }),
  );
  await show("up by dfs -put", 1, () => command(server, "dfs", "-put", local, "/put"));
  await rm(local);
  await show("down by dfs -get, verified", 1, () => command(server, "dfs", "-get", "/put", local));
}

async function smallFiles({ howdah: { fs } }: BenchServer): Promise<void> {
  const show = async (what: string, work: () => Promise<unknown>): Promise<void> => {
    const millis = await timed(work);
    report(
      `10,000 small files, ${what}`,
      asMillis(millis),
      `${Math.round((1000 * SMALL_FILES) / millis)} a second`,
    );
  };
  for (const lanes of [1, 16]) {
    await show(`created ${lanes} at a time`, () =>
      inParallel(SMALL_FILES, lanes, (index) =>
        fs.create(`/small${lanes}/${index}`, SMALL_CONTENT),
      ),
    );
    await show(`read ${lanes} at a time`, () =>
      inParallel(SMALL_FILES, lanes, async (index) =>
        readWhole(await fs.open(`/small${lanes}/${index}`)),
      ),
    );
  }
  await show("listed", () => fs.list("/small1"));
}

async function hugeFolder({ server, howdah: { fs } }: BenchServer): Promise<void> {
  await inParallel(FOLDER_FILES, 64, (index) =>
    fs.create(`/huge/part-${(index * 7919) % FOLDER_FILES}`, new Uint8Array(0)),
  );
  const show = async (what: string, work: () => Promise<unknown>): Promise<void> =>
    report(`100,000-file folder, ${what}`, asMillis(await medianMillis(5, work)));
  const page = (query: Record<string, string | number>) => (): Promise<unknown> =>
    requestJson(server, "/api/files/page", { query: { path: "/huge", ...query } });
  await show("first page", page({}));
  await show("first WebHDFS batch", () => fs.listBatch("/huge"));
  await show("middle page by time", page({ sort: "time", offset: FOLDER_FILES / 2 }));
  await show("filtered page", page({ filter: "777" }));
  await show("search", () =>
    requestJson(server, "/api/files/search", { query: { path: "/", q: "99999" } }),
  );
  await show("usage", () => requestJson(server, "/api/files/usage", { query: { path: "/" } }));

  const showStall = (what: string, work: () => Promise<unknown>): Promise<void> =>
    reportWithStall(server, `100,000-file folder, ${what}`, work);
  await showStall("listed whole", () => drain(server, "/webhdfs/v1/huge?op=LISTSTATUS"));
  await showStall("as a zip", () => zipOf(server, "/huge"));
  await showStall("backed up", () => command(server, "backup", path.join(server.data, "backup")));
  await showStall("fsck", () => drain(server, "/api/fsck?files=true"));
  await showStall("deleted, and the second after", () =>
    fs.delete("/huge", { recursive: true }).then(() => setTimeout(1000)),
  );
}
