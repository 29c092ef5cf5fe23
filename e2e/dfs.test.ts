import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { userInfo } from "node:os";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, beforeAll, expect, test } from "vitest";
import { writeLocal } from "./support/files.ts";
import { removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

const NUMBERS = Array.from({ length: 2000 }, (_, index) => `${index}\n`).join("");
const cwd = temporaryFolder();
let server: TestServer;

const run = (line: string, input?: string) =>
  server.howdah(["dfs", ...line.split(" ")], { cwd, input, env: { HADOOP_USER_NAME: "ada" } });
async function dfs(line: string, input?: string) {
  const { code, stdout, stderr } = await run(line, input);
  expect({ line, code, stderr }).toEqual({ line, code: 0, stderr: "" });
  return stdout.replace(/\d{4}-\d\d-\d\d \d\d:\d\d/g, "TIME");
}

beforeAll(async () => {
  server = await TestServer.start();
  mkdirSync(path.join(cwd, "in/sub"), { recursive: true });
  writeFileSync(path.join(cwd, "in/n.txt"), NUMBERS);
  writeFileSync(path.join(cwd, "in/sub/西[1].gz"), gzipSync("你好\n"));
  await dfs("-D dfs.blocksize=4k -Ddfs.replication=2 -put in");
});
afterAll(async () => {
  await server.stop();
  removeFolder(cwd);
});

test("prints Hadoop's listings", async () => {
  expect(await dfs("-ls in/")).toBe(
    "Found 2 items\n-rw-r--r--   2 ada supergroup       8890 TIME in/n.txt\ndrwxr-xr-x   - ada supergroup          0 TIME in/sub\n",
  );
  expect(await dfs("-ls -C hdfs://localhost:9000/user/*/in/*.txt")).toBe(
    "hdfs://localhost:9000/user/ada/in/n.txt\n",
  );
  expect(await dfs("-du -h in")).toBe("8.7 K  17.4 K  in/n.txt\n27     54      in/sub\n");
  expect(await dfs("-count in")).toBe("           2            2               8917 in\n");
  expect(await dfs("-stat %n,%o,%a,%F in/n.txt")).toBe("n.txt,4096,644,regular file\n");
  expect(await dfs("-find in -iname *.GZ")).toBe("in/sub/西[1].gz\n");
  expect(await dfs("-df")).toMatch(/^Filesystem +Size +Used +Available +Use%\nhdfs:/);
  expect(await dfs("-checksum in/n.txt")).toMatch(
    /^in\/n.txt\tMD5-of-8MD5-of-512CRC32C\t[\da-f]{56}\n$/,
  );
});

test("reads, downloads and merges", async () => {
  expect(await dfs("-head in/n.txt")).toBe(NUMBERS.slice(0, 1024));
  expect(await dfs("-tail in/n.txt")).toBe(NUMBERS.slice(-1024));
  expect(await dfs("-text in/sub/西[1].gz")).toBe("你好\n");
  await dfs("-get in out");
  expect(readdirSync(path.join(cwd, "out"), { recursive: true })).toEqual(
    readdirSync(path.join(cwd, "in"), { recursive: true }),
  );
  await dfs("-getmerge -nl in in/n.txt merged");
  expect(readFileSync(path.join(cwd, "merged"), "utf8")).toBe(`${NUMBERS}\n${NUMBERS}\n`);
  expect(await dfs("-fs file:/// -cat out/n.txt")).toBe(NUMBERS);
});

test("work on many paths at once is printed in order, and a folder is opened before it is listed", async () => {
  const names = Array.from(
    { length: 40 },
    (_, index) => `many/d${index % 2}/${100 + index}`,
  ).sort();
  const contentOf = (name: string) => name.repeat(name.endsWith("7") ? 30_000 : 1);
  writeLocal(cwd, Object.fromEntries(names.map((name) => [name, contentOf(name)])));
  await dfs("-put many");
  await dfs("-chmod 000 many/*");
  await dfs("-chmod -R 700 many");
  expect((await dfs("-find many -name 1*")).trim().split("\n")).toEqual(names);
  for (const command of ["-cat", "-text"]) {
    expect((await dfs(`${command} many/*/*`)) === names.map(contentOf).join("")).toBe(true);
  }
});

test("-get keeps nothing whose bytes differ from the checksum that came with them", async () => {
  const mock = createServer(({ url }, response) => {
    const status = { FileStatus: { type: "FILE", length: 1, permission: "644" } };
    response.setHeader("Repr-Digest", "crc32c=:AAAAAQ==:");
    response.end(url!.includes("op=OPEN") ? "x" : JSON.stringify(status));
  });
  await once(mock.listen(0, "127.0.0.1"), "listening");
  const before = readdirSync(cwd);
  const result = await run(`-get webhdfs://127.0.0.1:${(mock.address() as AddressInfo).port}/f f`);
  mock.close();
  expect(result).toMatchObject({ code: 1, stderr: expect.stringContaining("Checksum error") });
  expect(readdirSync(cwd)).toEqual(before);
});

test("writes, arranges and deletes", async () => {
  await dfs("-mkdir -p w/x");
  await dfs("-put - w/f", "one");
  await dfs("-appendToFile - w/f", "two");
  expect(await dfs("-truncate 5 w/f")).toBe("Truncated w/f to length: 5\n");
  await dfs("-chmod -R go-rx,+t w");
  await dfs("-cp -p w/f w/g");
  await dfs("-mv w/f w/g w/x");
  expect(await dfs("-stat %A w/x/*")).toBe("rw------T\nrw------T\n");
  expect(await dfs("-rm -r w")).toMatch(
    /^Moved: 'hdfs:.*\/user\/ada\/w' to trash at: .*\/.Trash\/Current\/user\/ada\/w\n$/,
  );
  expect(await dfs("-cat .Trash/Current/user/ada/w/x/g")).toBe("onetw");
  await dfs("-expunge -immediate");
  expect(await dfs("-ls .Trash")).toBe("");
});

test("the superuser hands files over, and moves local ones in", async () => {
  writeFileSync(path.join(cwd, "gone"), "x");
  const asSuperuser = (...args: string[]) => server.howdah(["dfs", ...args], { cwd });
  await asSuperuser("-moveFromLocal", "gone");
  await asSuperuser("-chown", "bob:staff", "gone");
  expect((await asSuperuser("-stat", "%u %g", `/user/${userInfo().username}/gone`)).stdout).toBe(
    "bob staff\n",
  );
  expect(readdirSync(cwd)).not.toContain("gone");
});

test.each([
  ["-put in/n.txt in", 1, "put: `in/n.txt': File exists\n"],
  ["-cat none in", 1, "cat: `none': No such file or directory\ncat: `in': Is a directory\n"],
  ["-rmdir in", 1, "rmdir: `in': Directory is not empty\n"],
  ["-cp in in/sub", 1, "cp: `in' to `in/sub/in': is a subdirectory of itself\n"],
  ["-touchz in/n.txt", 1, "touchz: `in/n.txt': Not a zero-length file\n"],
  ["-test -d in/n.txt", 1, ""],
  ["-rm -f none", 0, ""],
  ["-ls -x", 255, expect.stringMatching(/^-ls: Illegal option -x\nUsage: /)],
])("%s exits with %i", async (line, code, stderr) => {
  expect(await run(line)).toMatchObject({ code, stderr, stdout: "" });
});
