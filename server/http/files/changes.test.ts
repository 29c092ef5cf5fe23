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

const at = (...names: string[]) => names.map((name) => `${HOME}/${name}`);

test("a copy neither overwrites nor goes inside itself", async () => {
  await files.put({ "kept/a": "a", other: "b" });
  const copy = ([source, destination]: string[]) =>
    server.json("/api/files/copy", { body: { source, destination } });
  await expect(copy(at("other", "kept/a"))).rejects.toThrow("already exists");
  await expect(copy(at("kept", "kept/inner"))).rejects.toThrow("into itself");
  expect(await files.text("kept/a")).toBe("a");
});

test("of several moves, one that would overwrite fails alone", async () => {
  await files.put({ "m/a": "a", "m/b": "b", "m/taken": "kept" });
  const moves = [
    ["a", "taken"],
    ["b", "c"],
  ].map(([from, to]) => ({ from: `${HOME}/m/${from}`, to: `${HOME}/m/${to}` }));
  expect(await server.json("/api/files/move", { body: { moves } })).toEqual([
    { from: moves[0].from, error: expect.stringContaining("already exists") },
    moves[1],
  ]);
  expect(await files.names("m")).toEqual(["a", "c", "taken"]);
});

test("namesakes copied together each get a free name, or are refused", async () => {
  await files.put({ "1/n.txt": "1", "2/n.txt": "2", "into/n.txt": "kept" });
  const body = { paths: at("1/n.txt", "gone", "2/n.txt"), folder: `${HOME}/into` };
  const copyInto = (more) => server.json("/api/files/copy-into", { body: { ...body, ...more } });
  expect((await copyInto({})).map(({ error }) => error)).toEqual([
    expect.stringContaining("already exists"),
    expect.stringContaining("does not exist"),
    expect.stringContaining("already exists"),
  ]);
  expect((await copyInto({ keepBoth: true })).map(({ to }) => to)).toEqual([
    `${HOME}/into/n-2.txt`,
    undefined,
    `${HOME}/into/n-3.txt`,
  ]);
  const texts = ["n.txt", "n-2.txt", "n-3.txt"].map((name) => files.text(`into/${name}`));
  expect(await Promise.all(texts)).toEqual(["kept", "1", "2"]);
});

test("a user who locks a folder still reaches what is in it, but not others' files", async () => {
  await files.put({ "own/inner/a": "a", foreign: "b" });
  const own = at("own", "own/inner", "own/inner/a");
  await server.json("/api/files/attributes", { body: { paths: own, owner: "ada" } });
  const asAda = async (route, more) => {
    const body = { paths: [...own, ...at("foreign")], ...more };
    const outcomes = await server.json(`/api/files/${route}?user.name=ada`, { body });
    return outcomes.filter(({ error }) => error).map(({ from }) => from);
  };
  expect(await asAda("attributes", { permission: "600" })).toEqual(at("foreign"));
  const { FileStatus } = await server.json(`/webhdfs/v1${own[2]}?op=GETFILESTATUS`);
  expect(FileStatus).toMatchObject({ owner: "ada", permission: "600" });
  expect(await asAda("delete", { paths: at("foreign") })).toEqual(at("foreign"));
  expect(await files.text("foreign")).toBe("b");
});
