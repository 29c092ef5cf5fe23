import { existsSync, readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { expect } from "vitest";
import { bufferSource, chunksOf } from "../../server/formats/chunks.ts";
import { codecForPath } from "../../server/formats/codecs/index.ts";

export const GOLDEN = path.join(import.meta.dirname, "../golden");
export const CASES = readdirSync(GOLDEN).filter((name) =>
  existsSync(path.join(GOLDEN, name, "job.ts")),
);
const readJson = (...names) => JSON.parse(readFileSync(path.join(GOLDEN, ...names), "utf8"));

export function argumentsOf(name, inputRoot, output) {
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

export async function expectHadoopsResult(name, result, output) {
  const { outcome, error = "" } = readJson(name, "case.json");
  const report = JSON.parse(result.stdout);
  expect(report.state, result.stderr).toBe(outcome);
  expect(result.code === 0).toBe(outcome === "SUCCEEDED");
  expect(report.diagnostics.toLowerCase()).toContain(error);
  expect(report.counters).toMatchObject(readJson(name, "counters.json"));
  expect(await contentsOf(output)).toEqual(await contentsOf(path.join(GOLDEN, name, "expected")));
}
