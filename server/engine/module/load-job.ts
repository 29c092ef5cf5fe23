import { createRequire, isBuiltin } from "node:module";
import { compileFunction } from "node:vm";
import { HowdahError } from "../../../shared/errors.ts";
import * as jobApi from "../../../shared/job-api/index.ts";
import type { UntypedJob } from "../../../shared/job-api/types.ts";
import { BUNDLE_NAME } from "../task/protocol.ts";
import { checkJob } from "./check-job.ts";

const requireBuiltin = createRequire(import.meta.url);
let compiled:
  | { readonly code: string; readonly run: ReturnType<typeof compileFunction> }
  | undefined;

/** Evaluates a job's bundle afresh, so that each task starts with new module variables. */
export function loadJob(code: string): UntypedJob {
  if (compiled?.code !== code) {
    const run = compileFunction(code, ["module", "exports", "require"], { filename: BUNDLE_NAME });
    compiled = { code, run };
  }
  const module = { exports: {} as { default?: unknown } };
  compiled.run(module, module.exports, requireForJob);
  return checkJob(module.exports.default ?? module.exports);
}

function requireForJob(name: string): unknown {
  if (name === "howdah") return jobApi;
  if (isBuiltin(name)) return requireBuiltin(name);
  throw new HowdahError(
    "invalidJob",
    `The job loads "${name}" as it runs, which cannot be bundled. Import it at the top of the file.`,
  );
}
