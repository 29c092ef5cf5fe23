import { afterEach, beforeEach, expect, test } from "vitest";
import type { FileSystem } from "../file-system.ts";
import { TestStore } from "./test-support.ts";

const X = Buffer.from("x");
let rig: TestStore;
let ada: FileSystem;
let bob: FileSystem;

beforeEach(async () => {
  rig = new TestStore();
  [ada, bob] = ["ada", "bob"].map((user) => rig.store.fileSystem(user));
  await ada.create("/user/ada/d/f", X);
});
afterEach(() => rig.remove());

async function expectDenied(...attempts: (() => unknown)[]) {
  for (const attempt of attempts) {
    await expect((async () => attempt())(), String(attempt)).rejects.toMatchObject({
      kind: "accessDenied",
    });
  }
}

test("a user may make their own home, and change nothing of another's", async () => {
  expect(await ada.status("/user/ada")).toMatchObject({ owner: "ada", permission: "755" });
  await expect(bob.mkdirs("/x")).rejects.toThrow(
    'Permission denied: user=bob, access=WRITE, inode="/":root:supergroup:drwxr-xr-x',
  );
  const file = "/user/ada/d/f";
  await expectDenied(
    () => bob.mkdirs("/user/eve"),
    () => bob.create(file, X, { overwrite: true }),
    () => bob.append(file, X),
    () => bob.truncate(file, 0),
    () => bob.rename(file, "/tmp/f"),
    () => bob.delete(file),
    () => bob.setPermission(file, "777"),
    () => bob.setReplication(file, 2),
    () => bob.setTimes(file, { accessTime: 1 }),
    () => ada.setOwner(file, { owner: "bob" }),
    () => ada.setOwner(file, { group: "bob" }),
    () => rig.store.jobStorage("bob").stageOutput("/user/ada/out"),
    () =>
      rig.store.uploads.start({
        id: "1",
        user: "bob",
        path: "/user/ada/up",
        overwrite: false,
        size: 1,
      }),
  );
});

test("a closed folder hides what is in it from every kind of read", async () => {
  const status = await bob.status("/user/ada/d/f");
  await ada.setPermission("/user/ada/d", "750");
  const browser = rig.store.browser("bob");
  await expectDenied(
    () => bob.list("/user/ada/d"),
    () => bob.open(status.path),
    () => bob.contentSummary("/user"),
    () => rig.store.jobStorage("bob").pin([status]),
    () => rig.store.fsck("bob", "/"),
    () => browser.page("/user/ada/d", { offset: 0, limit: 9, sort: "name", order: "asc" }),
  );
  expect((await browser.search("/", "f", 9)).entries).toEqual([]);
  expect(await browser.usage("/user/ada", 2)).toMatchObject({ children: [] });
  await rig.fs.setOwner("/user/ada/d", { group: "bob" });
  expect(await bob.list("/user/ada/d")).toHaveLength(1);
});

test("the sticky bit guards files in a shared folder, and a folder guards what is below it", async () => {
  await ada.create("/tmp/f", X, { permission: "666" });
  await bob.create("/tmp/mine/own", X);
  await rig.fs.create("/tmp/mine/roots/f", X);
  await expectDenied(
    () => bob.delete("/tmp/f"),
    () => bob.rename("/tmp/f", "/tmp/g"),
    () => bob.move("/tmp/mine/own", "/tmp/f", { overwrite: true }),
    () => bob.delete("/tmp/mine", { recursive: true }),
  );
  expect(await ada.delete("/tmp/f")).toBe(true);
});
