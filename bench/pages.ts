import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { TestServer } from "../e2e/support/howdah.ts";
import { packagePath } from "../server/package-root.ts";
import { asMillis, report } from "./support/bench.ts";
import { clickMillis, loadMillis, scrollFigures, withPage } from "./support/browser.ts";

const FILES = 100_000;
const WRITERS = 64;
const FOLDER = "/explorer/bench/many";
const FILE_LINK = `[role=grid] a[href^="${FOLDER}/"]`;

export async function run(): Promise<void> {
  const server = await TestServer.start();
  try {
    await fillFolder(server);
    await withPage(server, async (page) => {
      report(
        "JavaScript on the first page, gzipped",
        `${Math.round((await firstPageBytes(page)) / 1000)} KB`,
      );
      const link = `a[href="${FOLDER}"]`;
      report(
        "a folder of 100,000 files, from a click",
        asMillis(await clickMillis(page, "/explorer/bench", link, FILE_LINK)),
      );
      report(
        "the same, from entering its address",
        asMillis(await loadMillis(page, FOLDER, FILE_LINK)),
      );
      report(
        "the same, largest first",
        asMillis(await loadMillis(page, `${FOLDER}?sort=-size`, FILE_LINK)),
      );
      report("the same, filtered", asMillis(await loadMillis(page, `${FOLDER}?q=999`, FILE_LINK)));
      await page.goto(FOLDER);
      await page.waitForSelector(FILE_LINK);
      report(
        "scrolling it, three rows a frame",
        ...(await scrollFigures(page, "[role=grid]", 108)),
      );
    });
  } finally {
    await server.stop();
  }
}

async function fillFolder(server: TestServer): Promise<void> {
  let next = 0;
  const write = async (): Promise<void> => {
    while (next < FILES) {
      const name = `event-${(next++ * 7919) % FILES}.log`;
      const response = await server.fetch(`/webhdfs/v1/bench/many/${name}?op=CREATE&data=true`, {
        method: "PUT",
      });
      if (!response.ok) throw new Error(await response.text());
    }
  };
  await Promise.all(Array.from({ length: WRITERS }, write));
}

async function firstPageBytes(page: Page): Promise<number> {
  const scripts = new Set<string>();
  page.on("request", (request) => scripts.add(new URL(request.url()).pathname));
  await page.goto("/", { waitUntil: "networkidle" });
  return [...scripts]
    .filter((path) => path.endsWith(".js"))
    .reduce(
      (bytes, path) => bytes + gzipSync(readFileSync(packagePath("dist/web", path))).length,
      0,
    );
}
