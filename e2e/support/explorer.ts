import type { Page } from "@playwright/test";
import { StoredFiles } from "./files.ts";
import { test as base } from "./pages.ts";

/** The explorer's page, in the words of its user. */
class Explorer {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  get table() {
    return this.#page.getByRole("grid", { name: "Files" });
  }

  get names() {
    return this.table.getByRole("link");
  }

  get dialog() {
    return this.#page.getByRole("dialog");
  }

  get tray() {
    return this.#page.getByRole("region", { name: "Uploads" });
  }

  row(name: string) {
    return this.table
      .getByRole("row")
      .filter({ has: this.#page.getByRole("link", { name, exact: true }) });
  }

  button(name: string) {
    return this.#page.getByRole("button", { name, exact: true });
  }

  async choose(name: string, action: string) {
    await this.row(name).click({ button: "right" });
    await this.#page.getByRole("menuitem", { name: action, exact: true }).click();
  }

  async submitDialog() {
    await this.dialog.locator("[type=submit]").click();
    await this.dialog.waitFor({ state: "detached" });
  }

  async download(start: () => Promise<unknown>) {
    const [download] = await Promise.all([this.#page.waitForEvent("download"), start()]);
    return { name: download.suggestedFilename(), file: await download.path() };
  }
}

export const test = base.extend<{ files: StoredFiles; explorer: Explorer }>({
  files: ({ server }, provide) => provide(new StoredFiles(server)),
  explorer: ({ page }, provide) => provide(new Explorer(page)),
});
