import { expect, test } from "vitest";
import { readRow } from "./read-row.ts";

function rowsOf(text, offset = 0) {
  const ctx = { inputFile: "/a.csv", offset, counter: () => ({ increment() {} }) };
  return text
    .split("\n")
    .map((line) => readRow(line, ["text", "number"], ctx))
    .filter(Boolean);
}

test.each([
  ["a clean file", "a,1.5\nb,2"],
  ["a title, a header and empty rows", "Sales 2025\n\nname,units\na,1.5\n,\nb,2\n"],
  ["semicolons and a decimal comma", "a;1,5\nb;2"],
  ["tabs, quotes and more columns", '"a"\t1.5\tx\nb\t2\ty'],
  ["full-width digits", "a,１．５\nb,２"],
])("%s", (_name, text) => {
  expect(rowsOf(text)).toEqual([
    ["a", 1.5],
    ["b", 2],
  ]);
});

test.each([
  ["a,1\nb,n/a", /Column 2 is "n\/a"/],
  ["a,1\n,3", /Column 1 is empty/],
  ["a;1,234", /Column 2 is "1,234"/],
  ["units,name\n1,a", /Column 2 is "a"/],
  ["only\n".repeat(6), /Column 2 is empty/],
])("%j is refused", (text, message) => expect(() => rowsOf(text)).toThrow(message));

test("a later split has no header", () => {
  expect(() => rowsOf("name,units", 4096)).toThrow(/Column 2/);
});
