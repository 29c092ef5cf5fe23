import { expect, test } from "vitest";
import { freePath } from "./free-path.ts";

test.for([0, 1, 2, 3, 4, 1000])(
  "the name after %i taken ones is found in a few looks",
  async (taken) => {
    const nameOf = (number) => (number === 1 ? "/a.tar.gz" : `/a-${number}.tar.gz`);
    const paths = Array.from({ length: taken }, (_, index) => nameOf(index + 1));
    let looks = 0;
    const found = await freePath("/a.tar.gz", async (path) => (looks++, paths.includes(path)));
    expect(found).toBe(nameOf(taken + 1));
    expect(looks).toBeLessThanOrEqual(20);
  },
);
