import { randomBytes, randomUUID } from "node:crypto";
import { buffer, text } from "node:stream/consumers";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import type { FileSystem } from "../../server/fs/file-system.ts";
import { glob } from "../../server/fs/glob.ts";
import { baseName } from "../../shared/paths.ts";

/** `top` is a folder that the tests may fill. */
type Start = () => Promise<{ fs: FileSystem; top: string; stop: () => unknown }>;

/** What every FileSystem must do. */
export function describeFileSystem(name: string, start: Start): void {
  describe(`${name} as a FileSystem`, () => {
    contract(start);
  });
}

function contract(start: Start): void {
  let running: Awaited<ReturnType<Start>>;
  let fs: FileSystem;
  let here: string;
  const at = (name: string) => `${here}/${name}`;
  const write = (name: string, content: string, overwrite = false) =>
    fs.create(at(name), Buffer.from(content), { overwrite });
  const read = async (name: string, range?: object) => text(await fs.open(at(name), range));
  const names = async (name = "") =>
    (await fs.list(name ? at(name) : here)).map(({ path }) => baseName(path)).sort();
  const expectKind = (work: Promise<unknown>, kind: string) =>
    expect(work).rejects.toMatchObject({ kind });

  beforeAll(async () => {
    running = await start();
    fs = running.fs;
  });
  afterAll(() => running.stop());
  beforeEach(async () => {
    here = `${running.top}/${randomUUID()}`;
    await fs.mkdirs(here);
  });

  test("makes parents, and describes files and folders", async () => {
    await write("a/b/f", "hello");
    expect(await fs.status(at("a/b/f"))).toMatchObject({
      path: at("a/b/f"),
      type: "FILE",
      length: 5,
    });
    expect(await fs.list(at("a"))).toMatchObject([
      { path: at("a/b"), type: "DIRECTORY", length: 0 },
    ]);
    expect(await fs.list(at("a/b/f"))).toMatchObject([{ path: at("a/b/f") }]);
    expect(await fs.contentSummary(at("a"))).toMatchObject({
      length: 5,
      fileCount: 1,
      directoryCount: 2,
    });
    expect(await fs.blockLocations(at("a/b/f"))).toMatchObject([{ offset: 0, length: 5 }]);
    expect((await fs.capacity()).remaining).toBeGreaterThan(0);
    await expectKind(fs.status(at("none")), "fileNotFound");
    await expectKind(fs.list(at("none")), "fileNotFound");
  });

  test("keeps names exactly", async () => {
    const odd = ["a b", "+%20#;&=", "西游记", "🐘", "[1]{2}"].sort();
    for (const name of odd) await write(name, name);
    expect(await names()).toEqual(odd);
    for (const name of odd) {
      await fs.move(at(name), at(`${name}+`));
      expect(await read(`${name}+`)).toBe(name);
    }
  });

  test("reads ranges", async () => {
    await write("f", "0123456789");
    await write("empty", "");
    expect(await read("f", { offset: 3, length: 2 })).toBe("34");
    expect(await read("f", { offset: 8, length: 99 })).toBe("89");
    expect(await read("f", { length: 0 })).toBe("");
    expect(await read("empty")).toBe("");
    await expectKind(read("f", { offset: 10 }), "io");
    await expectKind(fs.open(here), "fileNotFound");
  });

  test("overwrites only when asked, and never a folder", async () => {
    await write("d/f", "old");
    await expectKind(write("d/f", "new"), "alreadyExists");
    await expectKind(write("d", "new", true), "alreadyExists");
    await expectKind(write("d/f/below", "new"), "parentNotDirectory");
    await expectKind(fs.mkdirs(at("d/f")), "alreadyExists");
    await write("d/f", "new", true);
    expect(await read("d/f")).toBe("new");
  });

  test("leaves the old file whole when a write breaks off", async () => {
    async function* breaking() {
      yield randomBytes(3_000_000);
      throw new Error("The source broke");
    }
    await write("f", "old");
    await expect(fs.create(at("f"), breaking(), { overwrite: true })).rejects.toThrow(
      "The source broke",
    );
    expect(await names()).toEqual(["f"]);
    expect(await read("f")).toBe("old");
  });

  test("appends, truncates and concatenates", async () => {
    await Promise.all([write("a", "one"), write("b", "three"), write("c", "four")]);
    await fs.append(at("a"), Buffer.from("two..."));
    expect(await fs.truncate(at("a"), 6)).toBe(true);
    await fs.concat(at("a"), [at("b"), at("c")]);
    expect(await read("a")).toBe("onetwothreefour");
    expect(await names()).toEqual(["a"]);
    await expectKind(fs.append(at("none"), Buffer.from("x")), "fileNotFound");
    await expectKind(fs.truncate(at("a"), 99), "illegalArgument");
    await expectKind(fs.concat(at("a"), [at("a")]), "illegalArgument");
  });

  test("renames as HDFS does", async () => {
    await Promise.all([write("a", "A"), write("b", "B"), fs.mkdirs(at("d/e"))]);
    const { fileId } = await fs.status(at("a"));
    for (const [from, to] of [
      ["none", "x"],
      ["a", "b"],
      ["a", "none/x"],
      ["d", "d"],
      ["d", "d/e"],
    ]) {
      expect([from, to, await fs.rename(at(from), at(to))]).toEqual([from, to, false]);
    }
    expect(await fs.rename(at("a"), at("a"))).toBe(true);
    expect(await fs.rename(at("a"), at("d"))).toBe(true);
    expect(await fs.status(at("d/a"))).toMatchObject({ fileId });
    await expectKind(fs.move(at("b"), at("d/a")), "alreadyExists");
    await fs.move(at("b"), at("d/a"), { overwrite: true });
    expect(await read("d/a")).toBe("B");
  });

  test("deletes a full folder only recursively", async () => {
    await write("d/f", "x");
    await expectKind(fs.delete(at("d")), "notEmpty");
    expect(await fs.delete(at("d"), { recursive: true })).toBe(true);
    expect(await fs.delete(at("d"))).toBe(false);
  });

  test("sets modes, times and replication", async () => {
    await write("f", "x");
    await fs.setTimes(at("f"), { modificationTime: 1_000_000 });
    await fs.setPermission(at("f"), "444");
    await fs.checkAccess(at("f"), "r--");
    expect(await fs.status(at("f"))).toMatchObject({
      permission: "444",
      modificationTime: 1_000_000,
    });
    expect(await fs.setReplication(here, 2)).toBe(false);
  });

  test("gives HDFS's checksums", async () => {
    await write("empty", "");
    expect(await fs.checksum(at("empty"))).toEqual({
      algorithm: "MD5-of-0MD5-of-0CRC32",
      bytes: "00000000000000000000000070bc8f4b72a86921468bf8e8441dce5100000000",
      length: 28,
    });
    const bytes = randomBytes(2_500_000);
    await fs.create(at("whole"), bytes);
    await fs.create(at("parts"), bytes.subarray(0, 777));
    await fs.append(at("parts"), bytes.subarray(777));
    expect(await fs.checksum(at("parts"))).toEqual(await fs.checksum(at("whole")));
    expect(bytes.equals(await buffer(await fs.open(at("parts"))))).toBe(true);
  });

  test("matches globs", async () => {
    for (const name of ["2023/a.txt", "2024/b.txt", "2024/c.csv", "2024/[x]", "top"])
      await write(name, "");
    const found = async (pattern: string) =>
      (await glob(fs, at(pattern))).map(({ path }) => path.slice(here.length + 1));
    expect(await found("*/*.txt")).toEqual(["2023/a.txt", "2024/b.txt"]);
    expect(await found("{top,202[!3]/?.{csv,x}}")).toEqual(["2024/c.csv", "top"]);
    expect(await found("*/\\[x\\]")).toEqual(["2024/[x]"]);
    expect(await found("top/*")).toEqual([]);
    await expectKind(found("[a"), "illegalArgument");
  });
}
