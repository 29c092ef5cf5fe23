import type { Page } from "@playwright/test";
import type { Howdah } from "../apps/client/index.ts";
import { formatBytes } from "../shared/quantities.ts";
import { SCALES, shown, timeLoad, timeSteps, timeTyping, withPage } from "./support/browser.ts";
import { salesRows } from "./support/inputs.ts";
import { withServer } from "./support/server.ts";

const JOB = `import { defineJob, sum } from "howdah";
export default defineJob({ key: "text", value: "long", map: (line, ctx) => ctx.write(line, 1), reduce: sum });
`;
const SCRIPT = "import sys\nfor line in sys.stdin: print(line)\n";

/** The file editor and the job editor, up to the largest files that they open. */
export async function run(): Promise<void> {
  await withServer(({ server, howdah }) =>
    withPage(server, async (page) => {
      await howdah.fs.create("/sales.csv", salesRows());
      for (const scale of SCALES) {
        await editText(page, howdah, 400_000 * scale);
        await editJob(page, howdah, `/job-${scale}.ts`, padded(JOB, 100_000 * scale, "const "));
        await editJob(page, howdah, `/script-${scale}.py`, padded(SCRIPT, 100_000 * scale, ""));
      }
    }),
  );
}

async function editText(page: Page, howdah: Howdah, bytes: number): Promise<void> {
  const what = `text of ${formatBytes(bytes)}`;
  await howdah.fs.create(`/${bytes}.csv`, Buffer.alloc(bytes, salesRows()));
  await timeLoad(
    page,
    `${what}: open`,
    `/explorer/${bytes}.csv?view=edit`,
    "[aria-label^='Text of']",
  );
  await page.focus("[aria-label^='Text of']");
  await timeTyping(page, what);
  await timeSteps(page, `${what}: save`, async () => {
    await page.keyboard.press("ControlOrMeta+s");
    await shown(page, "output", "Saved.");
  });
}

async function editJob(page: Page, howdah: Howdah, path: string, code: Buffer): Promise<void> {
  const what = `${path.slice(-3)} job of ${formatBytes(code.length)}`;
  await howdah.fs.create(path, code);
  await timeLoad(page, `${what}: open`, `/launch?open=${path}&input=/sales.csv`, ".cm-line span");
  await page.selectOption("[aria-label='Records to try']", "1000");
  if (path.endsWith(".ts")) {
    await timeSteps(page, `${what}: try 1,000 records`, async () => {
      await page.keyboard.press("ControlOrMeta+Enter");
      await shown(page, "[aria-label='Try status']", "Ran in");
    });
  }
  await page.focus(".cm-content");
  await timeTyping(page, what);
}

/** Code with a table of constants after it. */
function padded(code: string, bytes: number, keyword: string): Buffer {
  const lines = [code];
  for (let size = 0; size < bytes; size += lines.at(-1)!.length) {
    lines.push(`${keyword}city${lines.length} = ["city ${lines.length}", ${size}];\n`);
  }
  return Buffer.from(lines.join(""));
}
