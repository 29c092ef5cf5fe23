import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import which from "which";
import { packagePath } from "../server/package-root.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

const BLOCK = /([^\n]*)\n\n```(\w*)\n(.*?)^```/gms;
const BOUNDARY = "--- next block ---";
const ANY_OUTPUT = expect.any(String);
const hasTools = ["sh", "curl"].every((tool) => which.sync(tool, { nothrow: true }));

let server: TestServer;
beforeAll(async () => {
  server = await TestServer.start();
});
afterAll(() => server.stop());

const read = (page: string) => readFileSync(packagePath("docs", page), "utf8");
const blocksOf = (page: string) =>
  Array.from(read(page).matchAll(BLOCK), ([, lead, language, code]) => ({ lead, language, code }));

function newFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => removeFolder(folder));
  return folder;
}

// A block whose lead ends in a file's name is saved. The `sh` blocks run in one shell, and a
// `text` block is what the one before it prints.
test.skipIf(!hasTools).each(["tutorial.md", "from-hadoop.md", "http.md", "operating.md"])(
  "the examples in %s print what it says",
  async (page) => {
    const cwd = newFolder();
    const commands: string[] = [];
    const expected: unknown[] = [];
    for (const { lead, language, code } of blocksOf(page)) {
      const file = /`(\w+\.\w+)`:$/.exec(lead)?.[1];
      if (file) writeFileSync(path.join(cwd, file), code);
      if (language === "text") expected[commands.length - 1] = code.trim();
      if (language === "sh") expected[commands.push(code) - 1] = ANY_OUTPUT;
    }
    const script = `howdah() { "$NODE" "$BIN" "$@"; }\n${commands.join(`echo "${BOUNDARY}"\n`)}`;
    const env = {
      PATH: process.env.PATH,
      NODE: process.execPath,
      BIN: packagePath("dist/howdah.js"),
      HOWDAH_DATA: server.data,
      HOWDAH_URL: server.url,
      HOWDAH_TOKEN: server.token,
    };
    const { stdout } = await promisify(execFile)("sh", ["-ec", script], { cwd, env });
    expect(stdout.split(BOUNDARY).map((printed) => printed.trim())).toEqual(expected);
  },
);

test("the job and the driver in job-api.md run", async () => {
  const cwd = newFolder();
  const [job, driver] = blocksOf("job-api.md").filter(({ language }) => language === "ts");
  writeFileSync(path.join(cwd, "count.ts"), job.code);
  writeFileSync(path.join(cwd, "driver.ts"), driver.code);
  expect((await server.howdah(["driver", "driver.ts"], { cwd })).stdout).toMatch(/ 4\n$/);
  await server.howdah(["run", "count.ts", "/demo/in.txt", "/demo/own"], { cwd });
  expect((await server.howdah(["dfs", "-cat", "/demo/own/part*"])).stdout).toContain("be\t2\n");
});

test("every link leads to a file and a heading that are there", () => {
  const anchorsOf = (page: string) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const pages = readdirSync(packagePath("docs")).filter((name) => name.endsWith(".md"));
  const broken = [...pages, "../README.md"].flatMap((page) =>
    Array.from(read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g))
      .filter(([, file, anchor]) => {
        const target = file ? path.join(path.dirname(page), file) : page;
        return (
          !existsSync(packagePath("docs", target)) ||
          (anchor && !anchorsOf(target).includes(anchor))
        );
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(broken).toEqual([]);
});
