import fc from "fast-check";
import { expect, test } from "vitest";
import { javaDouble, javaFloat } from "./java-double.ts";

test.each([
  "1.0",
  "-0.0",
  "0.001",
  "1.0E-4",
  "9999999.0",
  "1.0E7",
  "-1.2345E10",
  "4.9E-324",
  "NaN",
  "-Infinity",
])("prints %s as Java does", (text) => expect(javaDouble(Number(text))).toBe(text));

test("prints floats with only their own digits", () => {
  expect([0.1, 1e10, 3.4028235e38].map(Math.fround).map(javaFloat)).toEqual([
    "0.1",
    "1.0E10",
    "3.4028235E38",
  ]);
});

test("loses nothing", () => {
  fc.assert(
    fc.property(fc.double(), (n) => {
      expect(Number(javaDouble(n))).toBe(n);
    }),
  );
  fc.assert(
    fc.property(fc.float(), (n) => {
      expect(Math.fround(Number(javaFloat(n)))).toBe(n);
    }),
  );
});
