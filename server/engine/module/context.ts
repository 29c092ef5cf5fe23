import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import type * as Encoding from "@exodus/bytes/encoding.js";
import { HowdahError } from "../../../shared/errors.ts";
import type { TaskContext } from "../../../shared/job-api/types.ts";
import { encodingOf } from "../../formats/text/encoding.ts";
import { show } from "../records/fields.ts";
import type { Attempt } from "../task/attempt.ts";

const require = createRequire(import.meta.url);

/** What every `ctx` has. Its functions need no `this`, so a job may destructure them. */
export function taskContext(attempt: Attempt): TaskContext {
  return {
    conf: { get: (name) => attempt.conf.get(name) },
    counter: (group, name) => attempt.meter.counter(group, name),
    readFile: (name) => readSideFile(attempt, name),
    status: (text: unknown) => attempt.setStatus(String(text)),
  };
}

function readSideFile({ plan, conf }: Attempt, name: string): string {
  const folder = plan.sideFilesFolder;
  const given = readdirSync(folder, { recursive: true, encoding: "utf8" });
  if (!given.includes(path.normalize(name))) {
    const choices = given.length > 0 ? ` The job has ${given.slice(0, 20).join(", ")}.` : "";
    throw new HowdahError(
      "invalidJob",
      `There is no side file ${show(name)}. Give it with -files.${choices}`,
    );
  }
  const bytes = readFileSync(path.join(folder, name));
  const encoding = encodingOf(bytes, conf.text("howdah.input.encoding"));
  const fatal = conf.text("howdah.input.malformed") === "fail";
  // Required, not imported: its tables are slow to load, and readFile cannot await.
  const { TextDecoder } = require("@exodus/bytes/encoding.js") as typeof Encoding;
  try {
    return new TextDecoder(encoding, { fatal }).decode(bytes).replaceAll("\r\n", "\n");
  } catch {
    throw new HowdahError(
      "invalidJob",
      `The side file ${name} is not valid ${encoding.toUpperCase()}. Name its encoding with -D howdah.input.encoding, such as gb18030 for GBK.`,
    );
  }
}
