import fc from "fast-check";
import { expect, test } from "vitest";
import { LargestValueFinder } from "./largest-values.ts";

function find(lines) {
  const finder = new LargestValueFinder();
  for (const line of lines) finder.add(line);
  return finder.result(true);
}

test("gives the first twelve of a stable sort", () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -30, max: 30 }), { size: "large" }), (numbers) => {
      const rows = numbers.map((value, index) => ({ label: `k${index}`, value, text: `${value}` }));
      expect(find(rows.map(({ label, text }) => `${label}\t${text}`)).values).toEqual(
        rows.toSorted((a, b) => b.value - a.value).slice(0, 12),
      );
    }),
  );
});

test("takes only a decimal number in a last field", () => {
  const result = find(["a\t", "7", "b\t0x10", "c\tNaN", "d\t1e999", "e\tf\t1.5E3"]);
  expect(result).toMatchObject({ linesRead: 6, numericLines: 1 });
  expect(result.values).toEqual([{ label: "e\tf", value: 1500, text: "1.5E3" }]);
});
