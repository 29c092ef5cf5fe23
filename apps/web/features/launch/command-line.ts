import type { JobRequest } from "../../../../shared/job-request.ts";
import type { Draft } from "./use-draft.ts";

/** The `howdah run` command that launches the same job. */
export function commandLine(
  { example, sideFiles }: Draft,
  { inputs, output, conf = [] }: JobRequest,
): string {
  const settings = conf.flatMap(({ name, value }) => ["-D", `${name}=${value}`]);
  const files =
    sideFiles.length > 0 ? ["-files", sideFiles.map((path) => `hdfs://${path}`).join(",")] : [];
  return ["howdah", "run", example, ...inputs, output, ...files, ...settings].map(quote).join(" ");
}

/** Single quotes mean the same to a POSIX shell and to PowerShell. */
function quote(word: string): string {
  return /^[\p{L}\p{N}_./=:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
