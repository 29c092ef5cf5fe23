import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";

// npm run test:package [-- --git]
// Installs Howdah outside the checkout, from its tarball or its git URL, and uses it as a user would.

const folder = mkdtempSync(path.join(tmpdir(), "howdah-package-"));
const [installed, work] = ["installed", "work"].map((name) => path.join(folder, name));
const bin = path.join(installed, "node_modules/howdah/dist/howdah.js");
const env = {
  ...process.env,
  HOWDAH_DATA: path.join(folder, "data"),
  HOWDAH_URL: "",
  HOWDAH_TOKEN: "",
};

const node = (cwd: string, ...args: string[]): string =>
  execFileSync(process.execPath, args, {
    cwd,
    env,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  });
const npm = (cwd: string, ...args: string[]): string =>
  node(cwd, process.env.npm_execpath!, ...args);

function install(): void {
  let source = `git+${pathToFileURL(".").href}`;
  if (!process.argv.includes("--git")) {
    npm(".", "pack", "--silent", "--pack-destination", folder);
    source = path.join(folder, readdirSync(folder)[0]);
  }
  mkdirSync(installed);
  writeFileSync(path.join(installed, "package.json"), `{ "type": "module" }`);
  npm(installed, "install", "--prefer-offline", source);
  assert.match(npm(installed, "exec", "--no", "--", "howdah", "--version"), /^\d+\.\d+\.\d+/);
}

async function checkPages(link: URL): Promise<void> {
  const headers = { Authorization: `Bearer ${link.searchParams.get("token")}` };
  const page = await (await fetch(new URL("/explorer/", link), { headers })).text();
  const script = await fetch(new URL(/src="([^"]+\.js)"/.exec(page)![1], link));
  assert.equal(script.status, 200);
}

const JOB = `import { defineJob, sum } from "howdah";
export default defineJob({ key: "int", value: "int", map: (line, ctx) => ctx.write(line.length, 1), reduce: sum });`;

function checkJobs(): void {
  mkdirSync(work);
  writeFileSync(path.join(work, "lengths.ts"), JOB);
  writeFileSync(path.join(work, "in.txt"), "ab\ncd\n象\n");
  node(work, bin, "dfs", "-put", "in.txt", "/in.txt");
  node(work, bin, "run", "lengths.ts", "/in.txt", "/out", "--json");
  assert.equal(node(work, bin, "dfs", "-cat", "/out/part-r-00000"), "1\t1\n2\t2\n");
  assert.match(
    node(work, bin, "run", "wordcount", "in.txt", "out", "--local", "--json"),
    /SUCCEEDED/,
  );
}

function checkTypes(): void {
  const driver = `import { connect } from "howdah/client";\nconsole.log((await (await connect()).jobs())[0].state);`;
  writeFileSync(path.join(installed, "job.ts"), JOB);
  writeFileSync(path.join(installed, "driver.js"), driver);
  const flags = ["--noEmit", "--strict", "--checkJs", "--skipLibCheck", "--module", "nodenext"];
  node(installed, path.resolve("node_modules/typescript/bin/tsc"), ...flags, "job.ts", "driver.js");
  assert.equal(node(installed, "driver.js"), "SUCCEEDED\n");
}

try {
  install();
  const server = spawn(process.execPath, [bin, "serve", "--port", "0", "--no-open"], {
    env,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const [greeting] = await Promise.race([once(server.stdout, "data"), ended]);
    await checkPages(new URL(/http:\S+/.exec(String(greeting))![0]));
    checkJobs();
    checkTypes();
  } finally {
    server.kill();
    await ended;
  }
  console.log("The installed package serves its pages and runs jobs.");
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
