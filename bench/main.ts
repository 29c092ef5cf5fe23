import { availableParallelism, cpus, totalmem } from "node:os";

// npm run bench [-- NAME...]

const BENCHMARKS: Readonly<Record<string, () => Promise<{ run: () => Promise<void> }>>> = {
  files: () => import("./files.ts"),
  trees: () => import("./trees.ts"),
  formats: () => import("./formats.ts"),
  pages: () => import("./pages.ts"),
  jobs: () => import("./jobs.ts"),
  server: () => import("./server.ts"),
  peers: () => import("./peers.ts"),
  hdfs: () => import("./hdfs.ts"),
  history: () => import("./history.ts"),
  reports: () => import("./reports.ts"),
  imports: () => import("./imports.ts"),
  compare: () => import("./compare.ts"),
  explorer: () => import("./explorer.ts"),
  editors: () => import("./editors.ts"),
  "job-pages": () => import("./job-pages.ts"),
  preview: () => import("./preview.ts"),
  try: () => import("./try.ts"),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BENCHMARKS);
const unknown = chosen.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown)
  throw new Error(`No benchmark "${unknown}". Choose from ${Object.keys(BENCHMARKS).join(", ")}.`);

const memory = Math.round(totalmem() / 2 ** 30);
console.log(
  `Node ${process.version}, ${availableParallelism()} cores (${cpus()[0].model}), ${memory} GiB`,
);
for (const name of chosen) {
  console.log(`\n${name}`);
  await (await BENCHMARKS[name]()).run();
}
