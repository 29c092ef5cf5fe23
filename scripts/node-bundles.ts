import type { BuildOptions } from "esbuild";
import { clusterTaskBundle } from "./cluster-task-bundle.ts";

/** The command, the task process and the two public modules. Dependencies stay outside. */
export const NODE_BUNDLES: BuildOptions = {
  entryPoints: {
    howdah: "apps/cli/main.ts",
    task: "server/engine/task/main.ts",
    watchdog: "server/engine/task/watchdog.ts",
    client: "apps/client/index.ts",
    "job-api": "shared/job-api/index.ts",
    "preview-decoder": "server/formats/preview/decoder-process.ts",
  },
  outdir: "dist",
  chunkNames: "chunks/[name]-[hash]",
  bundle: true,
  splitting: true,
  packages: "external",
  platform: "node",
  format: "esm",
  target: "node20.19",
  logLevel: "warning",
  plugins: [clusterTaskBundle],
};
