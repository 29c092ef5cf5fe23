import { copyFile, readFile } from "node:fs/promises";
import { build, type Plugin } from "esbuild";

/** What needs a native or WebAssembly library. On a cluster, Hadoop does the work that they do here. */
const LEFT_OUT = /^@node-rs\/crc32$|\/(snappy|lz4|bzip2|zstd)\.ts$/;

const selfContained: Plugin = {
  name: "self-contained",
  setup(bundler) {
    bundler.onResolve({ filter: LEFT_OUT }, ({ path }) => ({ path, namespace: "left-out" }));
    bundler.onLoad({ filter: /./, namespace: "left-out" }, () => ({
      contents: "module.exports = {}",
    }));
    // esbuild follows `require` only where that is CommonJS's own.
    bundler.onLoad({ filter: /\.ts$/ }, async ({ path }) => ({
      contents: (await readFile(path, "utf8")).replace(/^const require = createRequire.*/m, ""),
      loader: "ts",
    }));
  },
};

/** Also builds what goes to a cluster's nodes with each job, where no package is installed. */
export const clusterTaskBundle: Plugin = {
  name: "cluster-task",
  setup(bundler) {
    bundler.onEnd(async () => {
      await build({
        entryPoints: ["server/cluster/task/main.ts"],
        outfile: "dist/cluster/task.cjs",
        bundle: true,
        platform: "node",
        target: "node20",
        define: { "import.meta.url": "__filename" },
        plugins: [selfContained],
        logLevel: "warning",
      });
      await copyFile("server/cluster/task/HowdahFiles.class", "dist/cluster/HowdahFiles.class");
    });
  },
};
