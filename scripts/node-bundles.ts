import type { BuildOptions, Plugin } from "rolldown";

// Not esbuild, which turns each top-level const into a var: that slows the engine by an eighth.
const FOR_NODE: BuildOptions = {
  platform: "node",
  transform: { target: "node20.19" },
  optimization: { inlineConst: { mode: "all" } },
};

/** The command, its child processes and the two public modules. Dependencies stay outside. */
export const PACKAGE: BuildOptions = {
  ...FOR_NODE,
  input: {
    howdah: "apps/cli/main.ts",
    task: "server/engine/task/main.ts",
    client: "apps/client/index.ts",
    "job-api": "shared/job-api/index.ts",
    "preview-decoder": "server/formats/preview/decoder-process.ts",
  },
  external: (name, _importer, isResolved) => !isResolved && !/^\.|\.ts$/.test(name),
  output: { dir: "dist", chunkFileNames: "chunks/[name]-[hash].js" },
};

/** What needs a native or WebAssembly library. On a cluster, Hadoop does the work that they do here. */
const LEFT_OUT = /\/(crc32c|snappy|lz4|bzip2|zstd)\.ts$/;

const selfContained: Plugin = {
  name: "self-contained",
  load: (file) => (LEFT_OUT.test(file.replaceAll("\\", "/")) ? "module.exports = {}" : undefined),
  // The bundler follows `require` only where that is CommonJS's own.
  transform: (code) => code.replace(/^const require = createRequire.*/m, ""),
};

/** What goes to a cluster's nodes with each job, where no package is installed. */
export const CLUSTER_TASK: BuildOptions = {
  ...FOR_NODE,
  input: "server/cluster/task/main.ts",
  plugins: [selfContained],
  output: { file: "dist/cluster/task.cjs", format: "cjs", codeSplitting: false },
};
