import fc from "fast-check";
import { expect, test } from "vitest";
import { splitRow } from "./split-row.ts";

test("quoted fields come back whole, with any separator", () => {
  const field = fc.string({ unit: fc.constantFrom("a", "象", " ", ",", ";", "\t", '"') });
  fc.assert(
    fc.property(
      fc.array(field, { minLength: 1 }),
      fc.constantFrom(",", ";", "\t"),
      (fields, separator) => {
        const line = fields.map((each) => `"${each.replaceAll('"', '""')}"`).join(separator);
        expect(splitRow(line)).toEqual(fields);
      },
    ),
  );
});

test.each([
  ["a, b ,c", ["a", "b", "c"]],
  ["a;1,5", ["a", "1,5"]],
  ['5" nail,2', ['5" nail', "2"]],
  ["", [""]],
])("%j", (line, fields) => expect(splitRow(line)).toEqual(fields));

test("a field that spans lines is an error", () => {
  expect(() => splitRow('a,"b')).toThrow(/not closed/);
});
