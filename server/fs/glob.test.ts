import fc from "fast-check";
import { expect, test } from "vitest";
import { nameMatcher } from "../../shared/glob-pattern.ts";
import { glob } from "./glob.ts";

const textOf = (...units: string[]) =>
  fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 4 });

test("alternatives find every name that matches, in one listing", async () => {
  const names = fc.uniqueArray(textOf("a", "b", "*", "🐘", "\uFF5E"), { size: "medium" });
  const pattern = textOf("a", "b", "\\*", "🐘", "\uFF5E", "?", "[!a]", "{a,🐘,}");
  const property = fc.asyncProperty(names, pattern, async (all, start) => {
    let listings = 0;
    const fs = {
      status: async (path) => ({ path, type: "DIRECTORY" }),
      list: async () => (listings++, all.map((name) => ({ path: `/${name}`, type: "FILE" }))),
    };
    const found = (await glob(fs, `/${start}*`)).map(({ path }) => path.slice(1));
    expect(found.sort()).toEqual(all.filter(nameMatcher(`${start}*`)).sort());
    expect(listings).toBe(1);
  });
  await fc.assert(property, { numRuns: 500 });
});
