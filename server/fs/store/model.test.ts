import fc from "fast-check";
import { expect, test } from "vitest";
import { HowdahError } from "../../../shared/errors.ts";
import { baseName, isWithin, parentPath } from "../../../shared/paths.ts";
import { walk } from "../walk.ts";
import { TestStore } from "./test-support.ts";

const TOP = "/m";
const FOLDER = "folder";
const REFUSED = "refused";

/** The plainest file system there could be. Each method gives what the store should. */
class Model {
  readonly tree = new Map<string, Buffer | typeof FOLDER>([[TOP, FOLDER]]);

  file(path: string) {
    const node = this.tree.get(path);
    return node === FOLDER ? undefined : node;
  }

  below(path: string) {
    return [...this.tree.keys()].filter((other) => isWithin(other, path));
  }

  mkdirs(path: string): typeof REFUSED | undefined {
    if (this.tree.has(path)) return this.file(path) ? REFUSED : undefined;
    if (this.mkdirs(parentPath(path))) return REFUSED;
    this.tree.set(path, FOLDER);
  }

  create(path: string, bytes: Buffer, overwrite: boolean) {
    if (this.tree.has(path) && !(overwrite && this.file(path))) return REFUSED;
    if (this.mkdirs(parentPath(path))) return REFUSED;
    this.tree.set(path, bytes);
  }

  change(path: string, edit: (old: Buffer) => Buffer | undefined) {
    const old = this.file(path);
    const bytes = old && edit(old);
    if (!bytes) return REFUSED;
    this.tree.set(path, bytes);
  }

  move(from: string, to: string, overwrite: boolean) {
    if (!this.tree.has(from) || isWithin(to, from) || this.tree.get(parentPath(to)) !== FOLDER)
      return REFUSED;
    const fits = overwrite && !this.file(from) === !this.file(to) && this.below(to).length === 1;
    if (this.tree.has(to) && !fits) return REFUSED;
    for (const path of this.below(from)) {
      this.tree.set(to + path.slice(from.length), this.tree.get(path)!);
      this.tree.delete(path);
    }
  }

  delete(path: string, recursive: boolean) {
    const doomed = this.below(path);
    if (doomed.length > 1 && !recursive) return REFUSED;
    for (const each of doomed) this.tree.delete(each);
    return doomed.length > 0;
  }
}

const name = fc.constantFrom("a", "A", "西 +");
const path = fc
  .oneof(fc.tuple(name), fc.array(name, { minLength: 1, maxLength: 3 }))
  .map((names) => `${TOP}/${names.join("/")}`);
const size = fc.oneof(fc.nat(1500), fc.constantFrom(0, 512, 65_535, 65_536, 65_537, 140_000));
const step = fc.record({
  op: fc.constantFrom(
    "create",
    "create",
    "create",
    "append",
    "append",
    "truncate",
    "concat",
    "mkdirs",
    "move",
    "delete",
    "replicate",
    "restart",
  ),
  path,
  other: path,
  size,
  flag: fc.boolean(),
  seed: fc.nat(250),
  blockSize: fc.constantFrom(66_048, 131_072, 1 << 27),
});

test("the store agrees with a model over random operations", async () => {
  const property = fc.asyncProperty(
    fc.array(step, { minLength: 25, maxLength: 50 }),
    async (steps) => {
      const rig = new TestStore("a", "b");
      const model = new Model();
      try {
        await rig.fs.mkdirs(TOP);
        for (const { op, path, other, size, flag, seed, blockSize } of steps) {
          const { fs } = rig;
          const bytes = Buffer.alloc(
            size,
            Buffer.from(Array.from({ length: 251 }, (_, at) => at + seed)),
          );
          const sibling = `${parentPath(path)}/${baseName(other)}`;
          const pairs: Record<typeof op, [() => Promise<unknown>, () => unknown]> = {
            create: [
              () => fs.create(path, bytes, { overwrite: flag, blockSize }),
              () => model.create(path, bytes, flag),
            ],
            append: [
              () => fs.append(path, bytes),
              () => model.change(path, (old) => Buffer.concat([old, bytes])),
            ],
            truncate: [
              () => fs.truncate(path, size),
              () =>
                model.change(path, (old) =>
                  size <= old.length ? old.subarray(0, size) : undefined,
                ) ?? true,
            ],
            concat: [
              () => fs.concat(path, [sibling]),
              () => {
                const end = sibling === path ? undefined : model.file(sibling);
                return (
                  model.change(path, (old) => end && Buffer.concat([old, end])) ??
                  void model.delete(sibling, false)
                );
              },
            ],
            mkdirs: [() => fs.mkdirs(path), () => model.mkdirs(path)],
            move: [
              () => fs.move(path, other, { overwrite: flag }),
              () => model.move(path, other, flag),
            ],
            delete: [() => fs.delete(path, { recursive: flag }), () => model.delete(path, flag)],
            replicate: [() => fs.setReplication(path, flag ? 1 : 2), () => !!model.file(path)],
            restart: [() => rig.restart(), () => undefined],
          };
          const actual = await pairs[op]
            [0]()
            .catch((error) => (error instanceof HowdahError ? REFUSED : error));
          expect(actual, `${op} ${path}`).toBe(pairs[op][1]());
        }
        await expectSameState(rig, model);
      } finally {
        await rig.remove();
      }
    },
  );
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 25) });
});

async function expectSameState(rig: TestStore, model: Model) {
  const paths: string[] = [];
  let [replicas, space] = [0, 0];
  for await (const { path, type, length, replication } of walk(rig.fs, await rig.fs.status(TOP))) {
    paths.push(path);
    const files = model.below(path).flatMap((each) => model.file(each) ?? []);
    expect(await rig.fs.contentSummary(path)).toMatchObject({
      length: files.reduce((total, file) => total + file.length, 0),
      fileCount: files.length,
      directoryCount: model.below(path).length - files.length,
    });
    if (type === "DIRECTORY") continue;
    expect((await rig.read(path)).equals(model.file(path)!), path).toBe(true);
    replicas += (await rig.fs.blockLocations(path)).length * replication;
    space += length * replication;
  }
  expect(paths.sort()).toEqual([...model.tree.keys()].sort());
  expect((await rig.fs.contentSummary("/")).spaceConsumed).toBe(space);
  expect(await rig.replicas()).toHaveLength(replicas);
  expect(await rig.store.fsck("root", "/")).toMatchObject({ isHealthy: true, entries: [] });
  expect(rig.errors).toEqual([]);
}
