import type { JobCode } from "../../../../../shared/job-code.ts";

const TYPESCRIPT = `import { defineJob, sum } from "howdah";

export default defineJob({
  name: "my job",
  key: "text",
  value: "long",
  map(line, ctx) {
    const [first] = line.split(/[\\s,]/);
    ctx.write(first, 1);
  },
  reduce: sum,
});
`;

const SHELL_MAPPER = `#!/bin/sh
# Reads lines, and prints a key, a tab and a value.
awk '{ for (i = 1; i <= NF; i++) print $i "\\t" 1 }'
`;

const SHELL_REDUCER = `#!/bin/sh
# Lines arrive sorted by key. Adding "" makes awk compare keys as text, so that 1 is not 1.0.
awk -F '\\t' '
  NR > 1 && $1 "" != key { print key "\\t" total; total = 0 }
  { key = $1 ""; total += $2 }
  END { if (NR > 0) print key "\\t" total }
'
`;

export const NEW_TYPESCRIPT_JOB: JobCode = {
  program: { kind: "source" },
  sources: [{ name: "job.ts", text: TYPESCRIPT }],
};

export const NEW_SHELL_JOB: JobCode = {
  program: { kind: "streaming", mapper: "mapper.sh", reducer: "reducer.sh" },
  sources: [
    { name: "mapper.sh", text: SHELL_MAPPER },
    { name: "reducer.sh", text: SHELL_REDUCER },
  ],
};
