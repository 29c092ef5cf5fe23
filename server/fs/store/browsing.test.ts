import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { baseName } from "../../../shared/paths.ts";
import { expunge, moveToTrash, TRASH_INTERVAL_MS } from "../trash.ts";
import { TestStore } from "./test-support.ts";

let rig: TestStore;
const write = (path: string, length = 1) => rig.fs.create(path, Buffer.alloc(length));
const namesOf = (entries: readonly { path: string }[]) => entries.map(({ path }) => baseName(path));
const trashed = async () => (await rig.store.trash("root").list(0, 99)).items;

beforeEach(() => {
  rig = new TestStore();
});
afterEach(() => {
  vi.useRealTimers();
  return rig.remove();
});

test("pages, searches and measures a folder", async () => {
  for (const [name, length] of Object.entries({ "b.txt": 3, "Ä[1].TXT": 1, C: 2, "z/b.csv": 9 }))
    await write(`/d/${name}`, length);
  const browser = rig.store.browser("root");
  const page = (request: object) =>
    namesOf(
      browser.page("/d", { offset: 0, limit: 9, sort: "name", order: "asc", ...request }).entries,
    );
  expect(page({})).toEqual(["z", "b.txt", "C", "Ä[1].TXT"]);
  expect(page({ sort: "size", order: "desc", offset: 2, limit: 1 })).toEqual(["C"]);
  expect(page({ filter: "ä[1]" })).toEqual(["Ä[1].TXT"]);
  expect(page({ filter: "?.txt" })).toEqual(["b.txt"]);
  expect(await browser.search("/", "B.", 1)).toMatchObject({
    entries: [{ path: "/d/b.txt" }],
    isComplete: false,
  });
  expect(namesOf((await browser.usage("/d", 1)).children)).toEqual(["z", "b.txt", "C", "Ä[1].TXT"]);
});

test("lists in HDFS's order, a batch at a time", async () => {
  const names = ["西", "B", ...Array.from({ length: 1200 }, (_, index) => `a${1000 + index}`)];
  await Promise.all(names.map((name) => write(`/d/${name}`, 0)));
  expect(namesOf(await rig.fs.list("/d"))).toEqual(names);
  expect(await rig.fs.listBatch("/d")).toMatchObject({ remaining: 202 });
  expect(namesOf((await rig.fs.listBatch("/d", names[999])).statuses)).toEqual(names.slice(1000));

  await rig.fs.listBatch("/d");
  expect(await rig.fs.listBatch("/d", names[999])).toMatchObject({ remaining: 0 });
  await rig.fs.listBatch("/d");
  await write("/d/z", 0);
  expect(await rig.fs.listBatch("/d", names[999])).toMatchObject({ remaining: 0 });
  expect(await rig.fs.listBatch("/d", names[0])).toMatchObject({ remaining: 202 });
});

test("the trash restores each version to where it was, and overwrites nothing", async () => {
  for (const length of [1, 2]) {
    await write("/d/f", length);
    await moveToTrash(rig.fs, "/d/f");
  }
  await write("/d/f/below");
  await moveToTrash(rig.fs, "/d/f/below");
  await rig.fs.delete("/d", { recursive: true });
  await expunge(rig.fs, TRASH_INTERVAL_MS);
  const items = await trashed();
  expect(items.map(({ originalPath }) => originalPath)).toEqual(["/d/f/below", "/d/f", "/d/f"]);
  const trash = rig.store.trash("root");
  expect(await trash.restore(items[1].path)).toBe("/d/f");
  expect(await rig.read("/d/f")).toHaveLength(2);
  await expect(trash.restore(items[2].path)).rejects.toThrow("/d/f exists again");
});

test("old trash expires, but not what was put inside it later", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  for (const path of ["/old", "/d/first"]) await write(path);
  for (const path of ["/old", "/d"]) await moveToTrash(rig.fs, path);
  vi.setSystemTime(Date.now() + TRASH_INTERVAL_MS + 1);
  await write("/d/second");
  await moveToTrash(rig.fs, "/d/second");
  await rig.restart();
  expect((await trashed()).map(({ originalPath }) => originalPath)).toEqual(["/d/second", "/d"]);
  vi.setSystemTime(Date.now() + TRASH_INTERVAL_MS + 1);
  await rig.restart();
  expect(await rig.fs.list("/user/root/.Trash")).toEqual([]);
  expect(await rig.replicas()).toEqual([]);
});
