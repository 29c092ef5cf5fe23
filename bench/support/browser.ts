import { chromium, type Page } from "@playwright/test";
import type { TestServer } from "../../e2e/support/howdah.ts";
import { findBrowser } from "../../scripts/find-browser.ts";
import { asMillis, percentile } from "./bench.ts";

const RUNS = 5;
const FRAMES = 180;

/** Runs `work` with a real browser's page that holds the server's token. */
export async function withPage(
  server: TestServer,
  work: (page: Page) => Promise<void>,
): Promise<void> {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  try {
    const page = await browser.newPage({
      baseURL: server.url,
      viewport: { width: 1440, height: 900 },
    });
    await page.request.get(server.link);
    await work(page);
  } finally {
    await browser.close();
  }
}

// These run in the page, so they are source text: this project has no DOM types.

/** Settles at the first frame that has an element matching `selector`, with the page's clock. */
const firstFrameWith = (selector: string): string => `new Promise((resolve) => {
  const look = () => document.querySelector(${JSON.stringify(selector)})
    ? setTimeout(() => resolve(performance.now()))
    : requestAnimationFrame(look);
  requestAnimationFrame(look);
})`;

/** The median time from entering `url` to seeing `selector`. It includes starting the app. */
export async function loadMillis(page: Page, url: string, selector: string): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto(url, { waitUntil: "commit" });
    times.push(await page.evaluate<number>(firstFrameWith(selector)));
  }
  return percentile(times, 0.5);
}

/** The median time from a click on `link`, in a fresh page at `url`, to seeing `selector`. */
export async function clickMillis(
  page: Page,
  url: string,
  link: string,
  selector: string,
): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run < RUNS; run++) {
    await page.goto(url);
    await page.waitForSelector(link);
    times.push(
      await page.evaluate<number>(`(async () => {
        const start = performance.now();
        document.querySelector(${JSON.stringify(link)}).click();
        return (await ${firstFrameWith(selector)}) - start;
      })()`),
    );
  }
  return percentile(times, 0.5);
}

/** Scrolls `scroller` by `pixels` in every frame, and describes the frames' lengths. */
export async function scrollFigures(
  page: Page,
  scroller: string,
  pixels: number,
): Promise<string[]> {
  const frames = await page.evaluate<number[]>(`(async () => {
    const element = document.querySelector(${JSON.stringify(scroller)});
    const times = [];
    while (times.length <= ${FRAMES}) {
      times.push(await new Promise(requestAnimationFrame));
      element.scrollTop += ${pixels};
    }
    return times.slice(1).map((time, index) => time - times[index]);
  })()`);
  return [
    `median frame ${asMillis(percentile(frames, 0.5))}`,
    `95th percentile ${asMillis(percentile(frames, 0.95))}`,
  ];
}
