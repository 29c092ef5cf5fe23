import fc from "fast-check";
import { expect, test } from "vitest";
import { toContent, toEditable } from "./editable-text.ts";

test("an untouched text is saved byte for byte", () => {
  const line = fc
    .string({ unit: "grapheme" })
    .filter((text) => !/[\r\n]/.test(text) && !text.includes("\0"));
  fc.assert(
    fc.property(
      fc.constantFrom("", "\uFEFF"),
      fc.array(line),
      fc.constantFrom("\n", "\r\n", "\r"),
      (mark, lines, end) => {
        const content = mark + lines.join(end);
        const editable = toEditable(Buffer.from(content))!;
        expect(editable.text).not.toContain("\r");
        expect(toContent(editable, editable.text)).toBe(content);
      },
    ),
  );
});

test("mixed line ends are pointed out", () => {
  expect(toEditable(Buffer.from("a\r\nb\n"))).toMatchObject({
    hasMixedLineEnds: true,
    lineEnd: "\r\n",
  });
});

test("GBK and UTF-16 are refused", () => {
  expect(toEditable(Buffer.from([0xc4, 0xe3]))).toBeUndefined();
  expect(toEditable(Buffer.from("plain", "utf16le"))).toBeUndefined();
});
