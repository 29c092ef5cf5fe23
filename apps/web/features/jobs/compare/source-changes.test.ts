import { expect, test } from "vitest";
import { changedFiles } from "./source-changes.ts";

const file = (name: string, text: string) => ({ name, text });

test("line ends are no change", () => {
  expect(changedFiles([file("job.ts", "a\r\nb\r\n")], [file("job.ts", "a\nb")])).toEqual([]);
});

test("a renamed job is matched up, and a new file is all new", () => {
  const after = [file("v2.ts", "a\nc\n"), file("lib.ts", "x\n")];
  expect(changedFiles([file("v1.ts", "a\nb\n")], after)).toEqual([
    {
      name: "v1.ts → v2.ts",
      hunks: [
        [
          { numbers: { a: 1, b: 1 }, text: "a" },
          { side: "a", numbers: { a: 2 }, text: "b" },
          { side: "b", numbers: { b: 2 }, text: "c" },
        ],
      ],
    },
    { name: "lib.ts", hunks: [[{ side: "b", numbers: { b: 1 }, text: "x" }]] },
  ]);
});

test("files with over 1,000 changed lines are only said to differ", () => {
  const file = (lines: number) => [{ name: "job.ts", text: `start\n${"more\n".repeat(lines)}` }];
  expect(changedFiles(file(0), file(1000))[0].hunks).toHaveLength(1);
  expect(changedFiles(file(0), file(1001))).toEqual([{ name: "job.ts", hunks: [] }]);
});
