import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { streamingScript } from "./task-script.ts";

test
  .skipIf(process.platform === "win32")
  .each(["$(touch ran) `touch ran`", "it's; *", "-rf", "西\n游"])(
  "%j stays text in a task's script, as a side file's name and a variable's value",
  (text) => {
    const cwd = mkdtempSync(path.join(tmpdir(), "howdah-container-"));
    onTestFinished(() => rmSync(cwd, { recursive: true }));
    mkdirSync(path.join(cwd, "howdah/files"), { recursive: true });
    writeFileSync(path.join(cwd, "howdah/files/0"), "");
    const program = { kind: "streaming", mapper: "printenv TEXT", env: { TEXT: text } } as const;
    const script = streamingScript(program, cwd, [text]);
    expect(String(execFileSync("/bin/sh", ["-c", script, "sh", "mapper"], { cwd }))).toBe(
      `${text}\n`,
    );
    const [, work] = readdirSync(cwd);
    expect(readdirSync(path.join(cwd, work))).toEqual([text]);
  },
);
