import { readFileSync } from "node:fs";
import { test } from "../support/explorer.ts";
import { HOME } from "../support/files.ts";
import { expect, expectAccessible } from "../support/pages.ts";

test("makes, moves, copies and renames, and never overwrites", async ({
  page,
  files,
  explorer,
}) => {
  await files.put({ "a.txt": "a", "b.tar.gz": "b", "c.txt": "c", "old/a.txt": "older" });
  await page.goto("/");
  await explorer.button("New").click();
  await page.getByRole("menuitem", { name: "Folder" }).click();
  await explorer.dialog.getByLabel("Name").fill("old");
  await page.keyboard.press("Enter");
  await expect(explorer.dialog).toContainText("“old” is taken");
  await expectAccessible(page, "new-folder");
  await explorer.dialog.getByLabel("Name").fill("数据");
  await explorer.submitDialog();

  await explorer.row("a.txt").click();
  await explorer.row("c.txt").click({ modifiers: ["ControlOrMeta"] });
  await explorer.row("c.txt").dragTo(explorer.row("数据"));
  await expect(explorer.names).toHaveText(["old", "数据", "b.tar.gz"]);
  expect(await files.names("数据")).toEqual(["a.txt", "c.txt"]);
  await explorer.button("Undo").click();
  await expect(explorer.names).toHaveCount(5);

  await explorer.choose("a.txt", "Move");
  await expect(page.getByRole("option")).toHaveText(["old", "数据"]);
  await expect(page.getByLabel("To the folder")).toHaveJSProperty(
    "selectionStart",
    HOME.length + 1,
  );
  await expectAccessible(page, "move");
  await page.getByRole("option", { name: "old" }).click();
  await explorer.button("Move here").click();
  await expect(explorer.dialog).toContainText("already exists");
  expect(await files.text("old/a.txt")).toBe("older");
  await explorer.dialog.getByLabel("To the folder").fill("new/deep");
  await explorer.submitDialog();
  expect(await files.text("new/deep/a.txt")).toBe("a");

  for (const name of ["b.tar.gz", "new"]) {
    await explorer.choose(name, "Copy");
    await explorer.submitDialog();
  }
  expect(await files.text("b-2.tar.gz")).toBe("b");
  expect(await files.text("new-2/deep/a.txt")).toBe("a");
});

test("changes permissions, owner and replication", async ({ page, files, explorer }) => {
  await files.put({ "tree/sub/a.txt": "a" });
  await page.goto("/");
  await explorer.choose("tree", "Change permissions");
  await page.getByLabel("Others: Read").uncheck();
  await expect(page.getByLabel("In octal")).toHaveValue("751");
  await expectAccessible(page, "permissions");
  await explorer.submitDialog();
  await expect(explorer.row("tree")).toContainText("drwxr-x--x");

  await explorer.choose("tree", "Change owner");
  await explorer.dialog.getByLabel("Owner", { exact: true }).fill("mei");
  await page.getByLabel("Also everything inside").check();
  await explorer.submitDialog();
  await explorer.choose("tree", "Change replication");
  await page.getByLabel("Copies of each block").fill("2");
  await explorer.submitDialog();
  expect(await files.status("tree/sub/a.txt")).toMatchObject({
    permission: "644",
    owner: "mei",
    replication: 2,
  });
});

test("keeps what is deleted in the trash, to undo, restore or empty", async ({
  page,
  files,
  explorer,
}) => {
  await files.put({ "keep/a.txt": "a", "b.txt": "b", "c.txt": "c" });
  await page.goto("/");
  await explorer.choose("keep", "Move to trash");
  await explorer.button("Undo").click();
  await expect(explorer.row("keep")).toBeVisible();

  await explorer.row("b.txt").click();
  await explorer.row("c.txt").click({ modifiers: ["Shift"] });
  await expect(page.getByText("2 selected", { exact: true })).toBeVisible();
  // The trash itself is among these rows, and must come to no harm.
  await page.keyboard.press("ControlOrMeta+a");
  await explorer.button("Move to trash").click();
  await expect(explorer.row("b.txt")).toBeHidden();
  await page.getByRole("link", { name: "Trash", exact: true }).click();
  await expect(explorer.row("keep")).toContainText(`from ${HOME}`);
  await expectAccessible(page, "trash");

  await explorer.choose("keep", "Restore");
  await expect(explorer.names).toHaveCount(2);
  expect(await files.text("keep/a.txt")).toBe("a");
  await explorer.choose("b.txt", "Delete for good");
  await explorer.submitDialog();
  await expect(explorer.names).toHaveText(["c.txt"]);
  await explorer.button("Empty the trash").click();
  await explorer.submitDialog();
  await expect(page.getByText("The trash is empty")).toBeVisible();
});

test("writes and edits text, and loses none of it", async ({ page, files, explorer }) => {
  await files.put(
    { "windows.txt": "\uFEFFone\r\ntwo\r\n", "gbk.txt": Buffer.from([0xc4, 0xe3]) },
    "&permission=600",
  );
  await page.goto("/");
  await explorer.button("New").click();
  await page.getByRole("menuitem", { name: "Text file" }).click();
  await explorer.dialog.getByLabel("Name").fill("笔记.txt");
  await explorer.submitDialog();
  await page.getByLabel("Text of").fill("你好\n");
  await expectAccessible(page, "editor");
  await page.getByRole("tab", { name: "Blocks" }).click();
  await explorer.button("Cancel").click();
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  expect(await files.text("笔记.txt")).toBe("你好\n");

  await page.goto(`/explorer${HOME}/windows.txt?view=edit`);
  await page.getByLabel("Text of").fill("one\n2\n");
  await files.put({ "windows.txt": "from elsewhere" }, "&permission=600");
  await explorer.button("Save").click();
  await expect(page.getByText("has changed since you opened it")).toBeVisible();
  await explorer.button("Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  expect(await files.text("windows.txt")).toBe("\uFEFFone\r\n2\r\n");
  expect(await files.status("windows.txt")).toMatchObject({ permission: "600" });

  await page.goto(`/explorer${HOME}/gbk.txt?view=edit`);
  await expect(page.getByText("It is not UTF-8 text")).toBeVisible();
});

test("downloads a file, a folder as a zip, and part files merged", async ({
  page,
  files,
  explorer,
}) => {
  await files.put({
    "结果/part-r-00001": "b\n",
    "结果/part-r-00000": "a\n",
    "结果/_SUCCESS": "",
    "plain/x": "",
    "说明.txt": "hello",
  });
  await page.goto("/");
  const single = await explorer.download(() => explorer.choose("说明.txt", "Download"));
  expect([single.name, readFileSync(single.file, "utf8")]).toEqual(["说明.txt", "hello"]);
  const merged = await explorer.download(() => explorer.choose("结果", "Download parts merged"));
  expect([merged.name, readFileSync(merged.file, "utf8")]).toEqual(["结果.txt", "a\nb\n"]);
  const zip = await explorer.download(() => explorer.choose("结果", "Download as zip"));
  expect(zip.name).toBe("结果.zip");
  expect(readFileSync(zip.file, "utf8")).toContain("结果/part-r-00001");

  await explorer.choose("plain", "Download parts merged");
  await expect(page.getByRole("alert")).toContainText("has no part files");
});
