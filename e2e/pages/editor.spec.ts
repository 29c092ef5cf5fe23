import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { connect } from "../../apps/client/index.ts";
import { HOME, writeLocal } from "../support/files.ts";
import { howdah } from "../support/howdah.ts";
import { expectState } from "../support/job-pages.ts";
import { expect, expectAccessible } from "../support/pages.ts";
import { test } from "../support/studio.ts";

test("TypeScript completes and is checked, and a draft outlasts a reload without running", async ({
  page,
  files,
  explorer,
  studio,
}) => {
  const requests: string[] = [];
  page.on("request", (request) => requests.push(request.url()));
  const asked = (pattern: RegExp) => requests.filter((url) => pattern.test(url));
  await page.goto("/launch");
  await explorer.button("Use sample data").click();
  await explorer.button("Try").click();
  await expect(studio.stage("Result").first()).toBeVisible();
  await expectAccessible(page, "try-example");
  expect(asked(/code-panel|worker/)).toEqual([]);

  await explorer.button("Edit Word count").click();
  await studio.retype("ctx.write", `ctx.write(line, "one");`);
  await page.locator(".cm-lintRange-error").hover();
  await expect(page.locator(".cm-diagnostic")).toContainText("'string' is not assignable");
  await studio.retype("ctx.write", "");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("ctx.inp");
  await expect(page.getByRole("option", { name: "inputFile" })).toBeVisible();
  await expect(page.locator(".cm-completionInfo")).toContainText("The path of the record's file");
  await expectAccessible(page, "completion");

  await page.getByRole("switch", { name: "As I type" }).check();
  await studio.retype("ctx.inp", `ctx.write("行", 1);`);
  await expect(studio.stage("Result")).toHaveText([/^行 \d+$/]);
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await expect(page).toHaveURL(/\/launch\?draft=\w+$/);

  requests.length = 0;
  await page.reload();
  await expect(studio.editor).toContainText(`ctx.write("行", 1);`);
  await expect(page.getByText(/^Reads .* from 3 files/)).toBeVisible();
  await page.getByRole("link", { name: "Other jobs" }).click();
  await page.getByText("Drafts (1)").click();
  await expectAccessible(page, "drafts");
  await page.getByRole("list", { name: "Drafts" }).getByRole("link").click();
  await expect(studio.editor).toContainText(`ctx.write("行", 1);`);
  expect(asked(/\/(try|check)$/)).toEqual([]);

  await explorer.button("Save as file").click();
  await explorer.dialog.getByLabel("Name").fill("行数");
  await explorer.submitDialog();
  expect(await files.text("jobs/行数.ts")).toContain(`ctx.write("行", 1);`);
  await page.keyboard.press("ControlOrMeta+s");
  await expect(explorer.dialog).toContainText("This replaces 行数.ts");
  await explorer.button("Cancel").click();
  await page.getByRole("link", { name: "Other jobs" }).click();
  await page.getByText("Job files").click();
  await page.getByRole("list", { name: "Job files" }).getByRole("link", { name: /行数/ }).click();
  await expect(studio.editor).toContainText(`ctx.write("行", 1);`);

  await page.goto("/launch?draft=elsewhere");
  await expect(page.getByText("This draft is not here")).toBeVisible();
});

test("a shell job is saved with its commands, and replaces an output only when told to", async ({
  server,
  page,
  files,
  explorer,
  studio,
}, info) => {
  test.skip(process.platform === "win32", "It needs sh and awk");
  await files.put({ "in/a.txt": "1 1.0 1\n", "in/b.txt": "x\n", "old/keep.txt": "old" });
  await page.goto("/launch");
  await explorer.button("Browse: Choose inputs").click();
  await explorer.dialog.getByRole("button", { name: "in", exact: true }).click();
  await explorer.dialog.getByRole("checkbox", { name: "a.txt" }).check();
  await expectAccessible(page, "pick");
  await explorer.submitDialog();
  await studio.newJob("Shell");
  await page.getByRole("combobox", { name: "Combiner" }).fill("sh reducer.sh");
  await explorer.button("Save as file").click();
  await explorer.submitDialog();

  await page.goto(`/launch?open=${HOME}/jobs/streaming/reducer.sh&input=in/a.txt&output=in`);
  await expect(page.getByRole("combobox", { name: "Combiner" })).toHaveValue("sh reducer.sh");
  await expect(page.getByText("cannot be replaced")).toBeVisible();
  await page.getByLabel("Output folder").fill("old");
  await page.getByRole("checkbox", { name: "Replace it" }).check();
  await expect(page.getByText(/^howdah streaming.* --replace /)).toBeVisible();
  await expectAccessible(page, "replace");
  await studio.launch();
  await expectState(page, "Succeeded");
  expect(await files.text("old/part-00000")).toBe("1\t2\n1.0\t1\n");
  expect(await files.text(`.Trash/Current${HOME}/old/keep.txt`)).toBe("old");

  await page.goBack();
  await expect(page.getByRole("checkbox", { name: "Replace it" })).not.toBeChecked();
  await page.getByLabel("Output folder").fill("it's $new");
  await page
    .getByRole("combobox", { name: "Add a property" })
    .pressSequentially("mapred.textoutputformat.separator= & ");
  for (const script of ["mapper.sh", "reducer.sh"]) {
    const { file } = await explorer.download(() => explorer.button(script).click());
    cpSync(file, info.outputPath(script));
  }
  const command = await page.getByText(/^howdah streaming/).textContent();
  const pasted = `howdah() { printf '%s\\0' "$@"; }; ${command}`;
  const words = execFileSync("bash", ["-c", pasted], { encoding: "utf8" }).split("\0").slice(0, -1);
  await howdah([...words, "--data", server.data], { cwd: info.outputDir });
  expect(await files.text("it's $new/part-00000")).toBe("1 & 2\n1.0 & 1\n");
});

test("a run from the command opens with its side files, read-only if it has imports", async ({
  page,
  server,
  files,
  studio,
}, info) => {
  await files.put({ "in.txt": "a\n" });
  const job = (head: string, key: string) => `import { defineJob } from "howdah";\n${head}
export default defineJob({ key: "text", value: "text", map(line, ctx) { ctx.write(${key}, ctx.readFile("side.txt")); } });`;
  const [alone, importing, , side] = writeLocal(info.outputDir, {
    "alone.ts": job("", "line"),
    "importing.ts": job(`import { shout } from "./shout.ts";`, "shout(line)"),
    "shout.ts": "export const shout = (text) => text.toUpperCase();",
    "side.txt": "beside",
  });
  const client = await connect({ url: server.url, token: server.token });
  const conf = { "mapred.reduce.tasks": 2 };
  for (const [output, file] of Object.entries({ alone, importing })) {
    await (await client.submit({ job: file, input: "in.txt", output, files: [side], conf })).wait();
  }

  await page.goto("/launch");
  await page.getByText("Earlier runs").click();
  await expectAccessible(page, "earlier-runs");
  await page.getByRole("link", { name: /^importing\.ts/ }).click();
  await expect(studio.editor).toHaveAttribute("aria-readonly", "true");
  await studio.try();
  await expect(studio.stage("Result")).toHaveText(["A beside"]);

  await page.getByRole("link", { name: "Other jobs" }).click();
  await page.getByText("Earlier runs").click();
  await page.getByRole("link", { name: /^alone\.ts/ }).click();
  await expect(page.getByRole("spinbutton", { name: "Reducers" })).toHaveValue("2");
  await expect(page.getByLabel("Output folder")).toHaveValue(`${HOME}/alone-2`);
  await studio.write(job("", "line + line"));
  await studio.try();
  await expect(studio.stage("Result")).toHaveText(["aa beside"]);
});
