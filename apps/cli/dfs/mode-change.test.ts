import { expect, test } from "vitest";
import { parseModeChange } from "./mode-change.ts";

test.each([
  ["1777", 0o644, false, 0o1777],
  ["755", 0o1777, true, 0o755],
  ["u+x,go-r", 0o644, false, 0o700],
  ["=r", 0o751, false, 0o444],
  ["o=", 0o777, false, 0o770],
  ["a+X", 0o644, false, 0o644],
  ["a+X", 0o744, false, 0o755],
  ["+Xt", 0o600, true, 0o1711],
])("%s changes %o", (text, before, isFolder, after) => {
  expect(parseModeChange(text)(before, isFolder)).toBe(after);
});

test.each(["888", "4755", "u+", "rwx", ""])("%j is refused", (text) => {
  expect(() => parseModeChange(text)).toThrow("does not match the expected pattern");
});
