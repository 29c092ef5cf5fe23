import { chromium, type Page } from "@playwright/test";
import type { TestServer } from "../../e2e/support/howdah.ts";
import { findBrowser } from "../../scripts/find-browser.ts";
import { asMillis, percentile, report, timed } from "./bench.ts";

const RUNS = 5;
const FRAMES = 180;

/** The usual size, and ten times that. */
export const SCALES: readonly number[] = (process.env.HOWDAH_BENCH_SCALES ?? "1,10")
  .split(",")
  .map(Number);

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
    await page.addInitScript(WATCH_STALLS);
    await page.request.get(server.link);
    await work(page);
  } finally {
    await browser.close();
  }
}

// These run in the page, so they are source text: this project has no DOM types.

const WATCH_STALLS = `window.stall = 0;
new PerformanceObserver((frames) => {
  for (const { duration } of frames.getEntries()) stall = Math.max(stall, duration);
}).observe({ type: "long-animation-frame" });`;

/** Settles at the first frame in which a match of `selector` holds `text`, with the page's clock. */
const firstFrameWith = (selector: string, text = ""): string => `new Promise((resolve) => {
  const look = () => [...document.querySelectorAll(${JSON.stringify(selector)})]
    .some((element) => element.textContent.includes(${JSON.stringify(text)}))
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

export async function shown(page: Page, selector: string, text?: string): Promise<void> {
  await page.evaluate(firstFrameWith(selector, text));
}

/** Reports how long the steps take, and the longest that the page was frozen meanwhile. */
export async function timeSteps(
  page: Page,
  what: string,
  steps: () => Promise<unknown>,
): Promise<void> {
  const nextFrame = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))";
  await page.evaluate(`${nextFrame}.then(() => ${nextFrame}).then(() => (stall = 0))`);
  const millis = await timed(() => steps().then(() => page.evaluate(nextFrame)));
  const stall = await page.evaluate<number>(`${nextFrame}.then(() => stall)`);
  report(what, asMillis(millis), `longest frame ${stall ? asMillis(stall) : "under 50 ms"}`);
}

/** Times a page from entering its address until it shows `text` in `selector`. */
export function timeLoad(
  page: Page,
  what: string,
  url: string,
  selector: string,
  text?: string,
): Promise<void> {
  return timeSteps(page, what, async () => {
    await page.goto(url, { waitUntil: "commit" });
    await shown(page, selector, text);
  });
}

/** Times ten key presses, each drawn before the next. */
export function timeTyping(page: Page, what: string): Promise<void> {
  return timeSteps(page, `${what}: type 10 letters`, async () => {
    for (const letter of "abcdefghij") {
      await page.keyboard.press(letter);
      await page.evaluate("new Promise(requestAnimationFrame)");
    }
  });
}
