import fc from "fast-check";
import { expect, test } from "vitest";
import { HowdahError } from "./errors.ts";
import { escapeGlob, nameMatcher } from "./glob-pattern.ts";

const EXPRESSIONS = {
  a: "a",
  "🐘": "🐘",
  "*": ".*",
  "?": ".",
  "\\*": "\\*",
  "[a-b]": "[a-b]",
  "[!a]": "[^a]",
  "{a,b{,*}}": "(a|b(|.*))",
};
const textOf = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });

test("a pattern matches what its regular expression does", () => {
  const parts = fc.array(fc.constantFrom(...Object.entries(EXPRESSIONS)), { maxLength: 4 });
  const property = fc.property(parts, textOf("a", "b", "*", "🐘"), (chosen, name) => {
    const expression = new RegExp(`^${chosen.map(([, source]) => source).join("")}$`, "u");
    expect(nameMatcher(chosen.map(([part]) => part).join(""))(name)).toBe(expression.test(name));
  });
  fc.assert(property, { numRuns: 2000 });
});

test("any text is a pattern or is refused, and escaped it matches itself", () => {
  const property = fc.property(textOf(..."a*?[]{},\\!^-".split("")), (text) => {
    expect(nameMatcher(escapeGlob(text))(text)).toBe(true);
    try {
      nameMatcher(text)("a");
    } catch (error) {
      if (!(error instanceof HowdahError)) throw error;
    }
  });
  fc.assert(property, { numRuns: 2000 });
});

test("no pattern takes exponential time", () => {
  expect(nameMatcher(`${"*a".repeat(100)}b`)("a".repeat(255))).toBe(false);
  expect(() => nameMatcher("{a,b}".repeat(100))).toThrow("more than 10000 alternatives");
});
