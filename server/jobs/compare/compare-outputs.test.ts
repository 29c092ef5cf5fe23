import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { compareOutputs } from "./compare-outputs.ts";

const TABS = { a: "\t", b: "\t" };
const ROOMY = { bytes: Infinity, rows: 1000, millis: Infinity };

function outputOf(parts: readonly (string | Buffer)[], chunk = Infinity) {
  const files = parts.map((part, index) => ({
    name: `part-${index}`,
    async *read() {
      const bytes = Buffer.from(part);
      for (let at = 0; at < bytes.length; at += chunk) yield bytes.subarray(at, at + chunk);
    },
  }));
  return { files, missing: 0 };
}

const compare = (a, b, limits = {}, signal = new AbortController().signal) =>
  compareOutputs({ a, b }, TABS, signal, { ...ROOMY, ...limits });
const textOf = (rows: readonly string[]) => rows.map((row) => `${row}\n`).join("");

function without(rows: readonly string[], others: readonly string[]) {
  const left = [...rows];
  for (const row of others) if (left.includes(row)) left.splice(left.indexOf(row), 1);
  return left.sort();
}

test("finds the rows that taking one list from the other finds, in any window and chunks", async () => {
  const row = fc
    .tuple(fc.constantFrom("", "a", "ab", "大象"), fc.constantFrom("", "\t1", "\t2", "\t1\t"))
    .map((parts) => parts.join(""));
  const rows = fc.array(row, { maxLength: 14 });
  const size = fc.integer({ min: 1, max: 9 });
  await fc.assert(
    fc.asyncProperty(rows, rows, size, size, async (a, b, chunk, window) => {
      const inTwo = [textOf(b.slice(0, chunk)), textOf(b.slice(chunk))];
      const found = await compare(outputOf([textOf(a)], chunk), outputOf(inTwo), { rows: window });
      const listed = (side) =>
        found.differences
          .flatMap(({ rows }) => rows[side])
          .flatMap(({ text, times }) => Array(times).fill(text));
      const unmatched = [without(a, b), without(b, a)];
      expect([listed("a"), listed("b")]).toEqual(unmatched);
      expect(found.differingKeys).toBe(new Set(unmatched.flat().map((r) => r.split("\t")[0])).size);
      expect([found.read.a.rows, found.read.b.rows, found.stoppedAt]).toEqual([
        a.length,
        b.length,
        undefined,
      ]);
    }),
    { numRuns: 60 },
  );
});

test("when it stops, it is exact for the rows before the place that it names", async () => {
  const rows = (value: number) =>
    Array.from({ length: 300 }, (_, n) => `k${(n * 7) % 300}\t${value}`);
  const [a, b] = [rows(1), rows(2)];
  const found = await compare(outputOf([textOf(a)]), outputOf([textOf(b)]), {
    rows: 50,
    millis: 0,
  });
  const before = (all: string[]) => all.filter((row) => row < found.stoppedAt!).length;
  expect(before(a)).toBeGreaterThan(10);
  expect(found.unmatchedRows).toEqual({ a: before(a), b: before(b) });
});

test("one pass gets past the matching rows that many differences let through the sieve", async () => {
  const rows = (changed: number) =>
    Array.from({ length: 100_000 }, (_, n) => `k${1e6 + n}\t${n < 50_000 ? 1 : changed}`);
  const [a, b] = [outputOf([textOf(rows(1))]), outputOf([textOf(rows(2).reverse())])];
  const passes = vi.spyOn(a.files[0], "read");
  const found = await compare(a, b, { rows: 200, millis: 0 });
  expect(found.stoppedAt! > "k1049000").toBe(true);
  expect(passes).toHaveBeenCalledTimes(2);
});

test("it says how many rows it read of an output that is too large", async () => {
  const { read } = await compare(outputOf(["a\nb\ncc\n"]), outputOf(["a\n", "bb\n"]), { bytes: 5 });
  expect(read).toMatchObject({ a: { rows: 2, isWhole: false }, b: { rows: 2, isWhole: true } });
});

test("rows are told apart by what cannot be shown of them", async () => {
  const long = (end: string) => `k\t${"象".repeat(200_000)}${end}`;
  const [a, b] = [outputOf([long("1"), Buffer.of(0xff)]), outputOf([long("2"), Buffer.of(0xfe)])];
  const { differences, unmatchedRows } = await compare(a, b);
  expect(unmatchedRows).toEqual({ a: 2, b: 2 });
  expect(differences[0].rows.a).toMatchObject([{ text: `k\t${"象".repeat(332)}`, isCut: true }]);
});

test("200 keys are listed with 5 rows on each side, and the rest are counted", async () => {
  const rows = Array.from({ length: 201 * 6 }, (_, n) => `k${n % 201}\t${n}`);
  const found = await compare(outputOf([textOf(rows)]), outputOf([]));
  expect([found.differingKeys, found.differences.length]).toEqual([201, 200]);
  expect(found.differences[199]).toMatchObject({ rows: { a: { length: 5 } }, moreRows: { a: 1 } });
});

test("rounding is told from a real difference, and listed after it", async () => {
  const found = await compare(
    outputOf(["a\t0.3\nb\t2.5"]),
    outputOf(["a\t0.30000000000000004\nb\t2.6"]),
  );
  expect(found).toMatchObject({
    differingKeys: 2,
    roundingKeys: 1,
    differences: [
      { key: "b", isRounding: false },
      { key: "a", isRounding: true },
    ],
  });
});

test("it gives up when its reader has gone", async () => {
  const output = outputOf(["a\n"]);
  await expect(compare(output, output, {}, AbortSignal.abort())).rejects.toThrow("aborted");
});
