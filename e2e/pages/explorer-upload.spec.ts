import { randomBytes } from "node:crypto";
import type { Page } from "@playwright/test";
import { test } from "../support/explorer.ts";
import { HOME, writeLocal } from "../support/files.ts";
import { dropFiles, expect, expectAccessible } from "../support/pages.ts";
import { startRelay } from "../support/relay.ts";

async function uploadLimiter(page: Page) {
  const network = await page.context().newCDPSession(page);
  return (uploadThroughput: number) =>
    network.send("Network.emulateNetworkConditions", {
      offline: false,
      latency: 0,
      downloadThroughput: -1,
      uploadThroughput,
    });
}

test("takes a dropped tree of hundreds of files, with none missing", async ({
  page,
  files,
  explorer,
}, info) => {
  const names = Array.from({ length: 230 }, (_, index) => `第${index}.txt`);
  const tree = Object.fromEntries(names.map((name) => [`tree/many/${name}`, name]));
  await files.put({ "inbox/": "" });
  await page.goto("/");
  await dropFiles(
    page,
    writeLocal(info.outputDir, { ...tree, "tree/hollow/": "", "empty.txt": "" }),
    explorer.row("inbox"),
  );
  await expect(explorer.tray.getByRole("status")).toHaveText("231 files uploaded", {
    timeout: 60_000,
  });

  expect(await files.names("inbox")).toEqual(["empty.txt", "tree"]);
  expect(await files.names("inbox/tree")).toEqual(["hollow", "many"]);
  expect(await Promise.all(names.map((name) => files.text(`inbox/tree/many/${name}`)))).toEqual(
    names,
  );
});

test("asks before it overwrites", async ({ page, files, explorer }, info) => {
  await files.put({ "a.txt": "old" });
  const dropped = writeLocal(info.outputDir, { "a.txt": "new" });
  await page.goto("/");
  await expect(explorer.row("a.txt")).toBeVisible();

  await dropFiles(page, dropped);
  await expect(explorer.tray).toContainText("a.txt is already there");
  await expectAccessible(page, "upload-conflict");
  await explorer.button("Skip").click();
  await expect(explorer.tray).toContainText("Nothing was uploaded");

  await dropFiles(page, dropped);
  await explorer.button("Keep both").click();
  await expect(explorer.names).toHaveText(["a-2.txt", "a.txt"]);
  expect(await files.text("a.txt")).toBe("old");

  await explorer.button("Upload").click();
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("menuitem", { name: "Files" }).click();
  await (await chooser).setFiles(dropped);
  await explorer.button("Replace").click();
  await expect.poll(() => files.text("a.txt")).toBe("new");
});

test("goes on across pages and a lost connection, and can be cancelled", async ({
  page,
  files,
  explorer,
  server,
}, info) => {
  const content = randomBytes(12 * 2 ** 20);
  const dropped = writeLocal(info.outputDir, { "big.bin": content, "unwanted.bin": content });
  const relay = await startRelay(() => server.url);
  await page.goto(relay.url);
  await expect(page.getByText("Climb aboard")).toBeVisible();
  const limitUploads = await uploadLimiter(page);
  await limitUploads(2 ** 20);

  await dropFiles(page, dropped);
  await expect(explorer.tray).toContainText(/B\/s · .* left/);
  await explorer.button("Cancel unwanted.bin").click();
  await page.getByRole("link", { name: "Storage" }).click();
  await expect(explorer.tray).toContainText(/big\.bin\d\d%/);
  await expectAccessible(page, "uploading");

  const resumed = page.waitForRequest((request) => Number(request.headers()["upload-offset"]) > 0);
  relay.cut();
  await expect(explorer.tray).toContainText("Connection lost");
  relay.mend();
  await resumed;

  await server.halt();
  await expect(explorer.tray).toContainText("Connection lost");
  await limitUploads(-1);
  await server.resume();
  await expect(explorer.tray.getByRole("status")).toHaveText("1 file uploaded");
  expect((await files.bytes("big.bin")).equals(content)).toBe(true);
  expect(await files.names(".")).toEqual(["big.bin"]);
});

test("warns before a reload, and goes on when the file is dropped again", async ({
  page,
  files,
  explorer,
  server,
}, info) => {
  const content = randomBytes(8 * 2 ** 20);
  const dropped = writeLocal(info.outputDir, { "big.bin": content });
  await page.goto("/");
  await page.getByText("Climb aboard").click();
  const limitUploads = await uploadLimiter(page);
  await limitUploads(2 * 2 ** 20);
  await dropFiles(page, dropped);
  await expect(explorer.tray).toContainText(/big\.bin[2-8]\d%/);
  const remembered = await page.evaluate<string>("JSON.stringify(localStorage)");
  const warning = page
    .waitForEvent("dialog")
    .then((dialog) => dialog.accept().then(() => dialog.type()));
  await page.reload();
  expect(await warning).toBe("beforeunload");

  await limitUploads(-1);
  await expect(page.getByText("Climb aboard")).toBeVisible();
  const patch = page.waitForRequest((request) => request.method() === "PATCH");
  await dropFiles(page, dropped);
  expect(Number((await patch).headers()["upload-offset"])).toBeGreaterThan(0);
  await expect(explorer.tray.getByRole("status")).toHaveText("1 file uploaded");
  expect((await files.bytes("big.bin")).equals(content)).toBe(true);

  // As if the tab had closed before it heard that the upload was whole.
  await page.evaluate(`Object.assign(localStorage, ${remembered})`);
  await server.fetch(`/webhdfs/v1${HOME}/big.bin?op=DELETE`, { method: "DELETE" });
  await explorer.button("Close uploads").click();
  await dropFiles(page, dropped);
  await expect(explorer.tray.getByRole("status")).toHaveText("1 file uploaded");
  expect(await files.names(".")).toEqual(["big.bin"]);
});

test("small files that go together each meet their own fate", async ({
  page,
  files,
  explorer,
}, info) => {
  await files.put({ "a.txt": "old", "b.txt": "old", plain: "" });
  await page.goto("/");
  await expect(explorer.row("a.txt")).toBeVisible();
  const bytes = randomBytes(1000);
  const dropped = writeLocal(info.outputDir, { "a.txt": "A", "b.txt": "B", "c.bin": bytes });
  await dropFiles(page, [...dropped, ...writeLocal(info.outputDir, { "plain/d.txt": "" })]);
  await expect(explorer.tray).toContainText(/2 files are already there.*1 file did not arrive/);
  await explorer.button("Give up").click();
  await explorer.button("Keep both").click();
  await expect(explorer.tray.getByRole("status")).toHaveText("3 files uploaded");
  expect(
    await Promise.all(["a.txt", "a-2.txt", "b-2.txt"].map((name) => files.text(name))),
  ).toEqual(["old", "A", "B"]);
  expect(await files.bytes("c.bin")).toEqual(bytes);

  await page.route("**/api/files/create", (route) => route.abort(), { times: 1 });
  await dropFiles(page, dropped);
  await expect(explorer.tray).toContainText("3 files are already there");
  await explorer.button("Replace").click();
  await expect(explorer.tray.getByRole("status")).toHaveText("3 files uploaded");
  expect(await files.text("b.txt")).toBe("B");
});
