import { build } from "rolldown";
import { CLUSTER_TASK, PACKAGE } from "../../scripts/node-bundles.ts";

/** Tests start the real command and task processes, which run from `dist`. */
export async function setup() {
  await build([PACKAGE, CLUSTER_TASK]);
}
