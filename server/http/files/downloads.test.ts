import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, expect, test } from "vitest";
import { StoredFiles, HOME } from "../../../e2e/support/files.ts";
import { TestServer } from "../../../e2e/support/howdah.ts";

let server: TestServer;
let files: StoredFiles;
beforeAll(async () => {
  server = await TestServer.start();
  files = new StoredFiles(server);
});
afterAll(() => server.stop());

const post = (url: string, body: unknown) =>
  server.fetch(url, { method: "POST", body: JSON.stringify(body) });

async function download(kind: string, body: unknown) {
  const { url, fileName } = await (await post(`/api/downloads/${kind}`, body)).json();
  return { fileName, bytes: await buffer((await server.fetch(url)).body!) };
}

async function unzipped(...names: string[]) {
  const { bytes } = await download("zip", { paths: names.map((name) => `${HOME}/${name}`) });
  return Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([name, content]) => [
      name,
      Buffer.from(content).toString(),
    ]),
  );
}

test("a copy of any tree zips to the same files", async () => {
  const folders = fc.array(fc.constantFrom("a", "数据", "b c"), { maxLength: 3 });
  const path = fc
    .tuple(folders, fc.constantFrom("x.txt", "y.gz", "%é"))
    .map((parts) => parts.flat().join("/"));
  let run = 0;
  const property = fc.asyncProperty(
    fc.dictionary(path, fc.string(), { minKeys: 1 }),
    async (tree) => {
      const under = (top: string) =>
        Object.fromEntries(Object.entries(tree).map(([name, text]) => [`${top}/${name}`, text]));
      const [source, copy] = [`tree${++run}`, `copy${run}`];
      await files.put(under(source));
      await post("/api/files/copy", {
        source: `${HOME}/${source}`,
        destination: `${HOME}/${copy}`,
      });
      const entries = Object.entries(await unzipped(copy)).filter(([name]) => !name.endsWith("/"));
      expect(Object.fromEntries(entries)).toEqual(under(copy));
    },
  );
  await fc.assert(property, { numRuns: 15 });
});

test("a zip keeps empty folders and namesakes, and no name leads out of it", async () => {
  await files.put({ "one/same": "1", "two/same": "2", "hollow/": "", "..\\up": "3" });
  expect(await unzipped("one/same", "two/same", "hollow", "..\\up")).toEqual({
    same: "1",
    "same (2)": "2",
    "hollow/": "",
    ".._up": "3",
  });
});

test("compressed parts merge into one compressed file", async () => {
  await files.put({
    "gz/part-r-00001.gz": gzipSync("b\n"),
    "gz/part-r-00000.gz": gzipSync("a\n"),
    "gz/_SUCCESS": "",
  });
  const { fileName, bytes } = await download("merged", { path: `${HOME}/gz` });
  expect([fileName, gunzipSync(bytes).toString()]).toEqual(["gz.gz", "a\nb\n"]);
});

test.each([
  ["mixed", { "part-0": "a", "part-1.gz": "b" }, "more than one kind"],
  ["sequence", { "part-0": "SEQ\x06...", "part-1": "SEQ\x06..." }, "cannot be joined"],
])("%s parts are not merged", async (folder, parts, reason) => {
  await files.put(
    Object.fromEntries(Object.entries(parts).map(([name, text]) => [`${folder}/${name}`, text])),
  );
  expect(
    await (await post("/api/downloads/merged", { path: `${HOME}/${folder}` })).text(),
  ).toContain(reason);
});
