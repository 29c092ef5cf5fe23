import { HOME } from "../support/files.ts";
import { expectState, startJob } from "../support/job-pages.ts";
import { expect, screenshots } from "../support/pages.ts";
import { test } from "../support/studio.ts";

const MIB = 2 ** 20;

test("the editors open their largest files, and refuse one byte more", async ({
  page,
  files,
  explorer,
  studio,
}) => {
  const text = Buffer.alloc(4 * MIB, "one\ttwo\n");
  const script = Buffer.alloc(MIB, "# note\n");
  await files.put({
    "a.tsv": text,
    "b.tsv": `${text.toString()}x`,
    "a.py": script,
    "b.py": `${script.toString()}x`,
  });
  await page.goto(`/explorer${HOME}/a.tsv?view=edit`);
  await page.getByLabel("Text of").focus();
  for (const key of ["g", "Tab", "(", "Enter"]) await page.keyboard.press(key);
  await explorer.button("Save").click();
  await expect(page.getByText("Saved.", { exact: true })).toBeVisible();
  expect((await files.text("a.tsv")) === `g\t(\n${text.toString()}`).toBe(true);
  await page.goto(`/explorer${HOME}/b.tsv?view=edit`);
  await expect(page.getByText("It is larger than 4 MB")).toBeVisible();

  await page.goto(`/launch?open=${HOME}/b.py`);
  await expect(page.getByText("too large to edit here")).toBeVisible();
  await page.goto(`/launch?open=${HOME}/a.py`);
  await page.evaluate(`localStorage.setItem("filler", "x".repeat(4.5e6))`);
  await studio.editor.press("x");
  await expect(page.getByText("no room for the draft")).toBeVisible();
});

test("a report cuts long output and many counters short, and says so", async ({
  page,
  server,
  explorer,
}) => {
  const map = `for (let n = 100; n <= 200; n++) {
    ctx.counter("Kinds", "kind " + n).increment(1);
    ctx.write(n + "x".repeat(1000), n);
  }`;
  await page.goto((await startJob(server, { map })).page);
  await expectState(page, "Succeeded");
  await expect(page.getByText("First 100 lines")).toBeVisible();
  await expect(page.getByRole("region", { name: "Output lines" }).locator("tr").first()).toHaveText(
    /^100x{997}…$/,
  );
  const kinds = page.locator("td", { hasText: /^kind/ });
  await expect(kinds).toHaveCount(100);
  await screenshots(page, "job-long");
  await explorer.button("Show all").click();
  await expect(kinds).toHaveCount(101);
});

test("a try counts the rows and reducers that it leaves out", async ({ page, files, studio }) => {
  await files.put({ "in.txt": Array.from({ length: 1001 }, (_, n) => `w${n}\n`).join("") });
  await page.goto("/launch?input=in.txt&D=mapreduce.job.reduces=33");
  await page.getByLabel("Records to try").selectOption("1,000 records");
  await studio.try();
  const input = page.getByRole("region", { name: "Input", exact: true });
  await expect(input.locator("button")).toHaveCount(200);
  await expect(input).toContainText("800 more");
  await expect(page.getByText("Only 32 of 33 reducers were run")).toBeVisible();
});

test("an image is shown up to 64 MiB", async ({ page, files }) => {
  await page.setViewportSize({ width: 600, height: 600 });
  const png = await page.screenshot();
  const padded = (length: number) => Buffer.concat([png], length);
  await files.put({ "a.png": padded(64 * MIB), "b.png": padded(64 * MIB + 1) });
  await page.goto(`/explorer${HOME}/a.png`);
  await expect(page.getByRole("img", { name: "a.png" })).toHaveJSProperty("naturalWidth", 600);
  await page.goto(`/explorer${HOME}/b.png`);
  await expect(page.getByText("It is over 64 MB")).toBeVisible();
});
