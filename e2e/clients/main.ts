import { build } from "rolldown";
import { CLUSTER_TASK, PACKAGE } from "../../scripts/node-bundles.ts";

// npm run test:clients [-- NAME...]

const CHECKS: Readonly<Record<string, () => Promise<{ check: () => Promise<void> }>>> = {
  webhdfs: () => import("./webhdfs.ts"),
  formats: () => import("./formats.ts"),
};

await build([PACKAGE, CLUSTER_TASK]);
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(CHECKS)) {
  console.log(`Checking ${name} with real clients`);
  await (await CHECKS[name]()).check();
}
