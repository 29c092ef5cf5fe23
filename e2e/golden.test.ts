import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { bufferSource, chunksOf } from "../server/formats/chunks.ts";
import { codecForPath } from "../server/formats/codecs/index.ts";
import { howdah, removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

const GOLDEN = path.join(import.meta.dirname, "golden");
const CASES = readdirSync(GOLDEN).filter((name) => existsSync(path.join(GOLDEN, name, "job.ts")));
const readJson = (...names) => JSON.parse(readFileSync(path.join(GOLDEN, ...names), "utf8"));

let scratch;
beforeAll(() => {
  scratch = temporaryFolder();
  return () => removeFolder(scratch);
});

function argumentsOf(name, inputRoot, output) {
  const { conf, input = "input" } = readJson(name, "case.json");
  const sideFolder = path.join(GOLDEN, name, "files");
  const files = existsSync(sideFolder) ? readdirSync(sideFolder) : [];
  return [
    "run",
    path.join(GOLDEN, name, "job.ts"),
    `${inputRoot}/${name}/${input}`,
    output,
    "--json",
    ...Object.entries(conf).flatMap(([property, value]) => ["-D", `${property}=${String(value)}`]),
    ...files.flatMap((file) => ["-files", path.join(sideFolder, file)]),
  ];
}

async function contentsOf(folder) {
  if (!existsSync(folder)) return undefined;
  const entries = readdirSync(folder).map(async (file) => {
    const bytes = readFileSync(path.join(folder, file));
    const codec = await codecForPath(file)?.load();
    const plain = codec ? await buffer(codec.decompress(chunksOf(bufferSource(bytes)))) : bytes;
    return [file, plain.toString("latin1")];
  });
  return Object.fromEntries(await Promise.all(entries));
}

async function expectHadoopsResult(name, result, output) {
  const { outcome, error = "" } = readJson(name, "case.json");
  const report = JSON.parse(result.stdout);
  expect(report.state, result.stderr).toBe(outcome);
  expect(result.code === 0).toBe(outcome === "SUCCEEDED");
  expect(report.diagnostics.toLowerCase()).toContain(error);
  expect(report.counters).toMatchObject(readJson(name, "counters.json"));
  expect(await contentsOf(output)).toEqual(await contentsOf(path.join(GOLDEN, name, "expected")));
}

test("all the cases are here", () => expect(CASES).toHaveLength(32));

describe("with --local", () => {
  test.each(CASES)("%s", async (name) => {
    const output = path.join(scratch, `local-${name}`);
    await expectHadoopsResult(
      name,
      await howdah([...argumentsOf(name, GOLDEN, output), "--local"]),
      output,
    );
  });
});

describe("through the server", () => {
  let server;
  beforeAll(async () => {
    server = await TestServer.start();
    await server.howdah(["dfs", "-put", GOLDEN, "/golden"]);
  });
  afterAll(() => server.stop());

  test.each(CASES)("%s", async (name) => {
    const result = await server.howdah(argumentsOf(name, "/golden", `/out/${name}`));
    const output = path.join(scratch, `server-${name}`);
    await server.howdah(["dfs", "-get", `/out/${name}`, output]);
    await expectHadoopsResult(name, result, output);
  });
});
