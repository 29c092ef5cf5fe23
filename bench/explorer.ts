import type { Page } from "@playwright/test";
import { writeLocal } from "../e2e/support/files.ts";
import { removeFolder, temporaryFolder } from "../e2e/support/howdah.ts";
import { dropFiles } from "../e2e/support/pages.ts";
import { formatBytes, formatNumber } from "../shared/quantities.ts";
import { SCALES, shown, timeLoad, timeSteps, withPage } from "./support/browser.ts";
import { cachedFile, salesRows } from "./support/inputs.ts";
import { withServer } from "./support/server.ts";

const ROW = "[aria-rowindex='2'] a";

/** What a user does to files, in a real browser. */
export async function run(): Promise<void> {
  for (const scale of SCALES) {
    await withServer(({ server }) =>
      withPage(server, async (page) => {
        await uploadLarge(page, 100 * scale);
        await uploadMany(page, 500 * scale);
        await changeMany(page, 500 * scale);
      }),
    );
  }
}

async function timeUpload(page: Page, what: string, dropped: string[]): Promise<void> {
  await page.goto("/explorer/");
  await shown(page, "[aria-label=Path]");
  await timeSteps(page, `${what}: upload`, async () => {
    await dropFiles(page, dropped);
    await shown(page, "[aria-label=Uploads] > a", "Run a job");
  });
}

function uploadLarge(page: Page, pieces: number): Promise<void> {
  const piece = salesRows();
  const file = cachedFile(`upload-${pieces}.csv`, () => Array<Buffer>(pieces).fill(piece));
  return timeUpload(page, `a file of ${formatBytes(pieces * piece.length)}`, [file]);
}

async function uploadMany(page: Page, count: number): Promise<void> {
  const folder = temporaryFolder();
  const names = Array.from({ length: count }, (_, index) => `many/日志-${index}.log`);
  try {
    const dropped = writeLocal(
      folder,
      Object.fromEntries(names.map((name) => [name, name.repeat(100)])),
    );
    await timeUpload(page, `${formatNumber(count)} files`, dropped);
  } finally {
    removeFolder(folder);
  }
}

async function changeMany(page: Page, count: number): Promise<void> {
  const files = `${formatNumber(count)} files`;
  const selectAll = async (): Promise<void> => {
    await page.keyboard.press("ControlOrMeta+a");
    await shown(page, "main span", `${formatNumber(count)} selected`);
  };
  const timeDialog = async (
    action: string,
    field: string,
    text: string,
    toast: string,
  ): Promise<void> => {
    await page.goto("/explorer/many");
    await shown(page, ROW);
    await selectAll();
    await page.keyboard.press(".");
    await page.getByRole("menuitem", { name: action, exact: true }).click();
    await page.getByLabel(field).fill(text);
    await timeSteps(page, `${files}: ${action.toLowerCase()}`, async () => {
      await page.keyboard.press("Enter");
      await shown(page, "[role=status]", toast);
    });
  };
  await timeLoad(page, `${files}: Storage`, "/storage?path=/", "a[title^='/many']");
  await timeLoad(page, `${files}: search`, "/explorer/?view=search&q=99", ROW);
  await timeLoad(page, `${files}: list`, "/explorer/many", ROW);
  await timeSteps(page, `${files}: select all`, selectAll);
  await timeSteps(page, `${files}: to the launch page`, async () => {
    await page.keyboard.press("r");
    await shown(page, "main output", `from ${files}`);
  });
  await timeDialog("Change permissions", "In octal", "600", "Changed");
  await timeDialog("Copy", "To the folder", "/copied", "Copied");
  await timeDialog("Move", "To the folder", "/moved", "Moved");
  await page.goto("/explorer/moved");
  await shown(page, ROW);
  await selectAll();
  await timeSteps(page, `${files}: move to the trash`, async () => {
    await page.keyboard.press("Delete");
    await shown(page, "[role=status]", "to the trash");
  });
}
