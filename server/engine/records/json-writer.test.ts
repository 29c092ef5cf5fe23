import fc from "fast-check";
import { expect, test } from "vitest";
import { ByteWriter } from "./byte-writer.ts";
import { writeJson } from "./json-writer.ts";

function written(value) {
  const out = new ByteWriter(8);
  writeJson(out, value, "value");
  return out.written.toString();
}

test("JSON is written as JSON.stringify writes it", () => {
  const stringUnit = fc.oneof(
    fc.string({ unit: "binary-ascii", minLength: 1, maxLength: 1 }),
    fc.constantFrom('"', "\\", "é", "中", "😀", "\ud800"),
  );
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit }), (value) => {
      expect(written(value)).toBe(JSON.stringify(value));
    }),
    { numRuns: 1000 },
  );
});

test("undefined and inherited members are left out, and toJSON is heeded", () => {
  class Money {
    toJSON() {
      return "5 €";
    }
  }
  const value = Object.assign(Object.create({ inherited: 1 }), { a: undefined, b: new Money() });
  expect(written(value)).toBe('{"b":"5 €"}');
});

test.each([[NaN], [[undefined]], [{ a: new Map() }], [new Date(0)], [{ a: 1n }]])(
  "%o is refused",
  (value) => expect(() => written(value)).toThrow('does not fit the type "json"'),
);

test("1,000 levels are written, and one more is refused", () => {
  const nested = "[".repeat(1000) + "]".repeat(1000);
  expect(written(JSON.parse(nested))).toBe(nested);
  expect(() => written([JSON.parse(nested)])).toThrow("nested over 1000 deep");
});
