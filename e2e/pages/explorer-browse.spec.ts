import { readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { test } from "../support/explorer.ts";
import { HOME } from "../support/files.ts";
import { expect, expectAccessible } from "../support/pages.ts";

const ODD_NAME = "50%2F #1 <b>?&+.txt";

test("sorts, filters, searches and finds its way by path", async ({ page, files, explorer }) => {
  await files.put({
    "logs/2024/access.log.gz": "x".repeat(90_000),
    "logs/2025/error.log": "oops",
    "课程/第一章.txt": "你好",
    "Zebra.csv": "a,b\n".repeat(2000),
    "apple.txt": "an apple",
    _notes: "",
    [ODD_NAME]: "odd",
  });
  await page.goto("/");
  await expect(explorer.names).toHaveText([
    "logs",
    "课程",
    ODD_NAME,
    "_notes",
    "apple.txt",
    "Zebra.csv",
  ]);
  await expect(explorer.row("Zebra.csv")).toContainText(/7\.8 KB.*-rw-r--r--.*128 MB/);
  await explorer.row("_notes").click();
  await expect(page.getByText("Jobs skip names that start with “_” or “.”")).toBeVisible();
  await expectAccessible(page, "folder");

  await explorer.button("Size").click();
  await page.reload();
  await expect(explorer.names).toHaveText([
    "logs",
    "课程",
    "Zebra.csv",
    "apple.txt",
    ODD_NAME,
    "_notes",
  ]);

  await page.getByLabel("Filter by name").fill("*.TXT");
  await expect(explorer.names).toHaveText(["apple.txt", ODD_NAME]);
  await page.getByLabel("Filter by name").fill(".log");
  await explorer.button("Search in subfolders").click();
  await expect(explorer.names).toHaveText(["access.log.gz", "error.log"]);
  await expect(explorer.row("error.log")).toContainText("in logs/2025");

  await explorer.button("Type a path").click();
  await page.getByLabel("Go to path").pressSequentially("lo");
  await expect(page.getByRole("option")).toHaveText(["logs"]);
  await page.keyboard.press("Tab");
  await expect(page.getByRole("option")).toHaveText(["2024", "2025"]);
  await expectAccessible(page, "path-box");
  await page.keyboard.type("2025\n");
  await expect(explorer.names).toHaveText(["error.log"]);

  await page.getByRole("navigation", { name: "Path" }).getByRole("link").nth(2).click();
  await explorer.names.filter({ hasText: "50%" }).click();
  await page.reload();
  await expect(page).toHaveTitle(`${ODD_NAME} · Howdah`);
  await expect(page.getByRole("region", { name: "File content" })).toContainText("odd");
  await page.keyboard.press("F2");
  await explorer.dialog.getByLabel("Name").fill("plain.txt");
  await explorer.submitDialog();
  await expect(page).toHaveURL(`/explorer${HOME}/plain.txt`);

  await page.goto(`/explorer${HOME}/100%`);
  await expect(page.getByText("There is no “100%” here")).toBeVisible();
});

test("is used by keyboard alone, in a folder of more rows than it holds", async ({
  page,
  files,
  explorer,
}) => {
  const names = Array.from({ length: 450 }, (_, index) => `f${String(index).padStart(3, "0")}`);
  await files.put(Object.fromEntries(names.map((name) => [`many/${name}`, ""])));
  await page.goto("/");
  await expect(explorer.names).toHaveText(["many"]);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByText("450 items")).toBeVisible();
  await expect(explorer.row("f000")).toBeVisible();
  expect(await explorer.names.count()).toBeLessThan(60);

  await page.keyboard.press("End");
  await explorer.names.filter({ hasText: "f440" }).click();
  await expect(page).toHaveTitle("f440 · Howdah");
  await page.goBack();
  await expect(explorer.row("f440")).toBeInViewport();

  for (const key of ["ArrowDown", "ArrowDown", "Shift+End"]) await page.keyboard.press(key);
  await expect(page.getByText("449 selected", { exact: true })).toBeVisible();
  await expect(explorer.row("f449")).toBeInViewport();
  await page.keyboard.press("Delete");
  await expect(explorer.names).toHaveText(["f000"]);

  await page.keyboard.press("Home");
  await page.keyboard.press("F2");
  await expect(explorer.dialog.getByLabel("Name")).toBeFocused();
  await page.keyboard.type("first\n");
  await expect(explorer.names).toHaveText(["first"]);
  await expect(explorer.dialog).toBeHidden();

  // With no row under the cursor.
  await page.reload();
  await expect(explorer.names).toHaveText(["first"]);
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press(".");
  await expect(page.getByRole("menuitem", { name: "Change owner" })).toBeVisible();
  await expectAccessible(page, "context-menu");
  await page.keyboard.press("Escape");
  await page.keyboard.press("?");
  await expect(explorer.dialog).toContainText("Keyboard shortcuts");
  await expectAccessible(page, "shortcuts");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Backspace");
  await expect(page).toHaveURL(`/explorer${HOME}`);
});

test("says which file has lost a block", async ({ page, files, server }) => {
  await files.put({ "damaged.txt": "precious bytes" });
  const volume = path.join(server.data, "volume");
  const stored = readdirSync(volume, { recursive: true, encoding: "utf8" });
  for (const name of stored.filter((each) => each.includes("blk_")))
    writeFileSync(path.join(volume, name), "scrambled text");
  await page.goto("/storage");
  await page.getByRole("button", { name: "Check every block" }).click();
  await expect(page.getByRole("alert")).toContainText("No good replica is left of 1 block");
  await expectAccessible(page, "storage-damaged");
  await page.getByRole("alert").getByRole("link", { name: "damaged.txt" }).click();
  await expect(page.getByRole("row", { name: /blk_/ })).toContainText("corrupt: volume-1");
});

test("shows a file's blocks and checksum, and what takes the space", async ({
  page,
  files,
  server,
}) => {
  await files.put({ "data/big.bin": Buffer.alloc(2_500_000, 1) }, "&blocksize=1048576");
  await files.put({
    "data/small.txt": "x".repeat(300_000),
    "logs/a.log": "x".repeat(900_000),
    "logs/b.log": "x".repeat(500_000),
    "notes.txt": "x".repeat(200_000),
  });
  await page.goto("/storage");
  await expect(page.getByText("Healthy. No block is known")).toBeVisible();
  await page.getByRole("button", { name: "Check every block" }).click();
  await expect(page.getByText("7 replicas read and found good")).toBeVisible();
  await expectAccessible(page, "storage");

  await page.getByRole("link", { name: `${HOME}/data:` }).click({ position: { x: 10, y: 10 } });
  await page.getByRole("link", { name: "big.bin: 2.4 MB, 89%" }).click();
  await page.getByRole("tab", { name: "Blocks" }).click();
  await expect(page.getByRole("row", { name: /blk_/ })).toHaveText([
    /1 MB.*volume-1/,
    /1,048,576.*volume-1/,
    /2,097,152.*volume-1/,
  ]);
  const answer = await server.fetch(`/webhdfs/v1${HOME}/data/big.bin?op=GETFILECHECKSUM&data=true`);
  await expect(page.getByText((await answer.json()).FileChecksum.bytes)).toBeVisible();
  await expectAccessible(page, "blocks");
});
