import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import which from "which";
import { commandWords, nameWithComma } from "./command-line.ts";
import { obstacle, quote } from "./quote.ts";

const PIECES = [
  ..."'\"`$%!^&|<>(){}[]*?~#@;,=\\/-. \t\n‘’“”–a1大".split(""),
  "$(echo x)",
  "%PATH%",
  "1e3",
  "-a.b",
  "\u0085",
  "😀",
];
const WORDS = fc.sample(fc.string({ unit: fc.constantFrom(...PIECES), maxLength: 6 }), 400);
const ECHO = "console.log(Buffer.from(JSON.stringify(process.argv.slice(1))).toString('hex'))";

describe("a real shell hands each quoted word on unchanged", () => {
  test.for([
    ["bash", "posix", ["-c"]],
    ["zsh", "posix", ["-c"]],
    ["pwsh", "powershell", ["-NoProfile", "-Command"]],
    ["cmd", "cmd", ["/d", "/s", "/c"]],
  ] as const)("%s", ([program, shell, flags], { skip }) => {
    const isUsable =
      which.sync(program, { nothrow: true }) && (shell !== "posix" || process.platform !== "win32");
    skip(!isUsable, `${program} is not installed`);
    const words = WORDS.filter((word) => !obstacle(word, shell));
    const line = ["node", "-e", ECHO, "first", ...words]
      .map((word) => quote(word, shell))
      .join(" ");
    expect(line).not.toMatch(/\p{Cc}/u);
    const printed = execFileSync(program, [...flags, line], {
      windowsVerbatimArguments: shell === "cmd",
    });
    expect(JSON.parse(Buffer.from(String(printed).trim(), "hex").toString())).toEqual([
      "first",
      ...words,
    ]);
  });
});

test("cmd gets no variable to expand and no operator outside quotes", () => {
  expect(quote("a&b %PATH%", "cmd")).toBe(`"a&b "^%"PATH"^%""`);
  expect(quote('say \\"hi" \\', "cmd")).toBe(`"say \\\\""hi"" \\\\"`);
  expect(obstacle("a\tb", "cmd")).toMatch(/PowerShell/);
});

test("a streaming job's command has its files, settings and stages", () => {
  const request = {
    program: { kind: "streaming", mapper: "m.py 2", reducer: "aggregate", env: { A: "b" } },
    inputs: ["/in/{a,b}"],
    output: "/out",
    conf: [{ name: "x", value: "y" }],
    files: [
      { name: "m.py", base64: "" },
      { name: "stop.txt", path: "/lists/en.txt" },
    ],
  };
  expect(
    commandWords(request)
      .map((word) => quote(word, "posix"))
      .join(" "),
  ).toBe(
    "howdah streaming -files 'm.py,hdfs:///lists/en.txt#stop.txt' -D x=y -input '/in/{a,b}' -output /out -mapper 'm.py 2' -reducer aggregate -cmdenv A=b",
  );
  expect(nameWithComma(request)).toBeUndefined();
  expect(nameWithComma({ ...request, inputs: ["/a,b"] })).toBe("/a,b");
});
