import type { Page } from "@playwright/test";
import { test as base } from "./explorer.ts";

/** The launch page's editor and trials, in the words of their user. */
class Studio {
  readonly #page: Page;

  constructor(page: Page) {
    this.#page = page;
  }

  /** The file that is in view. */
  get editor() {
    return this.#page.getByRole("textbox", { name: /^Code of / });
  }

  get failure() {
    return this.#page.getByRole("region", { name: "Why it failed" });
  }

  get check() {
    return this.#page.getByRole("region", { name: "Will it be right on a cluster?" });
  }

  /** The rows of one stage of a try. */
  stage(name: string) {
    return this.#page.getByRole("region", { name, exact: true }).getByRole("button");
  }

  async write(code: string) {
    await this.editor.click();
    await this.#page.keyboard.press("ControlOrMeta+a");
    await this.#page.keyboard.insertText(code);
  }

  /** Types over the line that holds `text`, keeping its indent. */
  async retype(text: string, line: string) {
    await this.editor.locator(".cm-line", { hasText: text }).click();
    await this.#page.keyboard.press("End");
    await this.#page.keyboard.press("Shift+Home");
    await this.#page.keyboard.insertText(line);
  }

  async newJob(language: string) {
    await this.#page.getByRole("button", { name: "New job" }).click();
    await this.#page.getByRole("menuitem", { name: language }).click();
  }

  try() {
    return this.#page.keyboard.press("ControlOrMeta+Enter");
  }

  launch() {
    return this.#page.getByRole("button", { name: /^Launch / }).click();
  }
}

export const test = base.extend<{ studio: Studio }>({
  studio: ({ page }, provide) => provide(new Studio(page)),
});
