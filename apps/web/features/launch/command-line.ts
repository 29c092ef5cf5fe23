import type { JobRequest } from "../../../../shared/job-request.ts";

/** The `howdah run` command that launches the same job. */
export function commandLine(job: string, { inputs, output, conf = [] }: JobRequest): string {
  const settings = conf.flatMap(({ name, value }) => ["-D", `${name}=${value}`]);
  return ["howdah", "run", job, ...inputs, output, ...settings].map(quote).join(" ");
}

/** Single quotes mean the same to a POSIX shell and to PowerShell. */
function quote(word: string): string {
  return /^[\p{L}\p{N}_./=:-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
