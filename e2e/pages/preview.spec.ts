import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { codecNamed } from "../../server/formats/codecs/index.ts";
import { numberedLines, sequenceFileOf } from "../../server/formats/test-support.ts";
import { test } from "../support/explorer.ts";
import { expect, expectAccessible } from "../support/pages.ts";

const LINES = numberedLines(30_000);
const TEXT = Buffer.from(`${LINES.join("\n")}\n`);

const content = (page: Page) => page.getByRole("region", { name: "File content" });
const show = (page: Page, view: string) =>
  page.getByRole("radiogroup", { name: "View" }).getByText(view, { exact: true }).click();

test("text opens at its head, its tail or any offset", async ({ page, files, explorer }) => {
  await files.put({ "/日志.txt": TEXT });
  await page.goto("/explorer/日志.txt");
  await expect(page.getByText(LINES[0], { exact: true })).toBeInViewport();
  await expectAccessible(page, "preview-text");

  await explorer.button("Next page").click();
  await expect(page.getByText(LINES[1000], { exact: true })).toBeInViewport();
  await explorer.button("Tail").click();
  await expect(page.getByText(LINES.at(-1)!, { exact: true })).toBeInViewport();

  await page.getByLabel("Go to byte").fill(String(TEXT.indexOf(LINES[20_000]) + 2));
  await page.keyboard.press("Enter");
  await expect(page).toHaveURL(/offset=\d+/);
  await page.reload();
  await expect(page.getByText(LINES[20_000], { exact: true })).toBeInViewport();

  await page.getByRole("slider", { name: "Position" }).press("Home");
  await expect(page.getByText(LINES[0], { exact: true })).toBeInViewport();
  await show(page, "Hex");
  await expect(content(page)).toContainText("00000000  30 20 e8 a1 8c");
  await expectAccessible(page, "preview-hex");
});

test("compressed files read as text, and a cut one says so", async ({ page, files }) => {
  await files.put({
    "/part-r-00000.bz2": (await codecNamed("bzip2").load()).compressBlock(TEXT),
    "/cut.gz": gzipSync(TEXT).subarray(0, 400),
  });
  await page.goto("/explorer/part-r-00000.bz2?before=end");
  await expect(content(page)).toContainText(LINES.at(-1)!);
  await page.goto("/explorer/cut.gz");
  await expect(content(page)).toContainText(LINES[5]);
  await expect(page.getByRole("note")).toContainText("cut short");
  await expectAccessible(page, "preview-cut");
});

test("a GBK spreadsheet becomes a table in one click", async ({ page, files }) => {
  const gbk = Buffer.from("b3c7cad02cbdf0b6ee0d0ab1b1bea92c31322e350d0a", "hex");
  await files.put({ "/订单.csv": gbk });
  await page.goto("/explorer/订单.csv");
  await expectAccessible(page, "preview-encoding");
  await page.getByRole("button", { name: "Try GB18030" }).click();
  await expect(page.getByRole("columnheader")).toHaveText(["#", "城市", "金额"]);
  await expect(page.getByRole("cell")).toHaveText(["1", "北京", "12.5"]);
  await page.getByLabel("Header row").uncheck();
  await expect(page.getByRole("cell", { name: "城市" })).toBeVisible();
  await page.getByLabel("Encoding").selectOption("windows-1252");
  await expect(content(page)).toContainText("±±¾©");
});

test("SequenceFile, Avro and Parquet are tables, and JSON is indented", async ({ page, files }) => {
  const fixture = (name: string) => readFileSync(`server/formats/preview/fixtures/${name}`);
  await files.put({
    "/pairs": await sequenceFileOf([["词", 7]], { compression: "BLOCK", codec: "snappy" }),
    "/orders.avro": fixture("orders.avro"),
    "/orders.parquet": fixture("orders.parquet"),
    "/a.json": '{"name":"词","sizes":[1,2.5],"ok":true}',
  });
  await page.goto("/explorer/pairs");
  await expect(page.getByRole("cell")).toHaveText(["1", "词", "7"]);
  for (const name of ["orders.avro", "orders.parquet"]) {
    await page.goto(`/explorer/${name}`);
    await expect(page.getByRole("cell", { name: "9223372036854775807" })).toBeVisible();
  }
  await expectAccessible(page, "preview-table");
  await page.goto("/explorer/a.json");
  await expect(content(page).getByText('"name": "词",')).toBeVisible();
  await expectAccessible(page, "preview-json");
});

test("images show, and neither SVG nor HTML runs", async ({ page, files, server }) => {
  const script = "<script>document.title='ran'</script>";
  const circle = '<circle cx="60" cy="60" r="50" fill="teal"/>';
  await files.put({
    "/a.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="120" height="120">${script}${circle}</svg>`,
    "/a.html": script,
    "/shot": await page.screenshot(),
  });
  for (const [name, width] of [
    ["shot", 1440],
    ["a.svg", 120],
  ] as const) {
    await page.goto(`/explorer/${name}`);
    await expect(page.getByRole("img", { name })).toHaveJSProperty("naturalWidth", width);
  }
  await expectAccessible(page, "preview-image");
  const { headers } = await server.fetch("/api/preview/image?path=/a.svg");
  expect(headers.get("Content-Security-Policy")).toMatch(/^sandbox/);
  expect(headers.get("Content-Disposition")).toBe("attachment");
  await page.goto("/explorer/a.html");
  await expect(content(page)).toHaveText(script);
  await expect(page).not.toHaveTitle("ran");
});
