import { readdirSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

const ROOT = path.join(import.meta.dirname, "../..");

const WRONG_USES = [
  `key: "text", value: "long", map(line, ctx) { ctx.write(1, 1); }`,
  `key: "text", value: "int", map(line, ctx) { ctx.write(line, 1n); }`,
  `key: ["text", "int"], value: "null", map(line, ctx) { ctx.write([line], null); }`,
  `key: "json", value: "null", map() {}`,
  `key: "text", value: "text", map() {}, reduce: sum`,
  `key: "text", value: "long", map() {}, combine(key, _values, ctx) { ctx.write(key, "1"); }`,
  `key: "text", value: "long", map() {}, reduce(_key, values) { values.length; }`,
  `key: "text", value: "long", map() {}, reduce(_key, _values, ctx) { ctx.offset; }`,
  `key: ["text", "int"], value: "null", order: ["asc"], map() {}`,
  `key: "text", value: "long", input: "keyValue", map(line) { line.split(" "); }`,
  `key: "text", value: "long", map() {}, reducer: sum`,
];

test("the golden jobs type-check, and each wrong use is a type error", () => {
  const golden = readdirSync(path.join(ROOT, "e2e/golden"), { recursive: true })
    .filter((file) => file.endsWith("job.ts"))
    .map((file) => path.join(ROOT, "e2e/golden", file));
  const wrong = [
    `import { defineJob, sum } from "howdah";`,
    ...WRONG_USES.map((fields) => `defineJob({ ${fields} });`),
  ];
  const options = {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ES2023,
    lib: ["lib.es2023.d.ts"],
    types: [],
    paths: { howdah: [path.join(import.meta.dirname, "index.ts")] },
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => (file.endsWith("wrong.ts") ? wrong.join("\n") : ts.sys.readFile(file));
  const errors = ts
    .getPreEmitDiagnostics(ts.createProgram([...golden, "wrong.ts"], options, host))
    .map(({ file, start }) => `${file.fileName}:${file.getLineAndCharacterOfPosition(start).line}`);
  expect([...new Set(errors)]).toEqual(WRONG_USES.map((_, index) => `wrong.ts:${index + 1}`));
});
