import path from "node:path";
import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Locator, type Page } from "@playwright/test";
import { TestServer } from "./howdah.ts";

export { expect };

const SCHEMES = ["dark", "light"] as const;

/** Each test has a real server of its own, and a page that holds its token. */
export const test = base.extend<{ server: TestServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, provide) => {
    const server = await TestServer.start();
    await provide(server);
    await server.stop();
  },
  baseURL: ({ server }, provide) => provide(server.url),
  page: async ({ page, server }, provide) => {
    const crashes: Error[] = [];
    page.on("pageerror", (error) => crashes.push(error));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy"))
        crashes.push(new Error(message.text()));
    });
    await page.request.get(server.link);
    await provide(page);
    expect(crashes).toEqual([]);
  },
});

async function switchScheme(page: Page, colorScheme: (typeof SCHEMES)[number]) {
  await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
}

/**
 * Runs axe on the page as it stands, dark and light. With SCREENSHOTS set to a folder and a
 * name given, it also saves the page there, wide and narrow.
 */
export async function expectAccessible(page: Page, name?: string): Promise<void> {
  for (const scheme of SCHEMES) {
    await switchScheme(page, scheme);
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"] });
    // Only colours differ between the schemes.
    if (scheme === "dark") axe.withRules(["color-contrast", "link-in-text-block"]);
    const serious = (await axe.analyze()).violations
      .filter(({ impact }) => impact === "serious" || impact === "critical")
      .flatMap(({ id, nodes }) =>
        nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
      );
    expect.soft(serious, `axe, ${scheme}`).toEqual([]);
  }
  if (name) await screenshots(page, name);
}

export async function screenshots(page: Page, name: string): Promise<void> {
  const folder = process.env.SCREENSHOTS;
  if (!folder) return;
  for (const [width, height, scheme] of [
    [390, 844, "dark"],
    [390, 844, "light"],
    [1440, 900, "dark"],
    [1440, 900, "light"],
  ] as const) {
    await page.setViewportSize({ width, height });
    await switchScheme(page, scheme);
    const file = path.join(folder, `${name}-${width}-${scheme}.png`);
    await page.screenshot({ path: file, fullPage: true, animations: "disabled" });
  }
}

/** Drops files or folders from the disk as the operating system does: the events are trusted. */
export async function dropFiles(
  page: Page,
  files: string[],
  target: Locator = page.getByRole("main"),
): Promise<void> {
  const box = (await target.boundingBox())!;
  const point = { x: box.x + box.width / 2, y: box.y + Math.min(box.height / 2, 500) };
  const session = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await session.send("Input.dispatchDragEvent", { type, ...point, data });
  }
  await session.detach();
}
