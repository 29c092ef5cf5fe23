import { spawn } from "node:child_process";
import { once } from "node:events";
import { TestCluster } from "./cluster/test-cluster.ts";

// Starts a cluster, tests Howdah against it, and stops it. HOWDAH_TEST_CLUSTER names the folder of
// one that `npm run hadoop` has started already. HOWDAH_ALL_CASES=1 runs every case on YARN.

const SUITES = [
  ["node_modules/vitest/vitest.mjs", "run", "-c", "e2e/hadoop/vitest.config.ts"],
  ["node_modules/@playwright/test/cli.js", "test", "-c", "e2e/hadoop/playwright.config.ts"],
];

const cluster = process.env.HOWDAH_TEST_CLUSTER ? undefined : await TestCluster.start();
try {
  const env = { HOWDAH_TEST_CLUSTER: cluster?.folder, ...process.env };
  for (const args of SUITES) {
    const [code] = await once(spawn(process.execPath, args, { env, stdio: "inherit" }), "exit");
    if (code !== 0) process.exitCode = 1;
  }
} finally {
  await cluster?.stop();
}
