import { expect, test } from "vitest";
import { humanSize } from "./format.ts";

test("sizes are Hadoop's", () => {
  const sizes = [0, 1023, 1024, 1025, 1536, 2 ** 20 - 1, 2 ** 27, 5 * 2 ** 40];
  expect(sizes.map(humanSize)).toEqual([
    "0",
    "1023",
    "1 K",
    "1.0 K",
    "1.5 K",
    "1.0 M",
    "128 M",
    "5 T",
  ]);
});
