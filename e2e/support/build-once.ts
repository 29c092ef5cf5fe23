import { build } from "esbuild";
import { NODE_BUNDLES } from "../../scripts/node-bundles.ts";

/** Tests start the real command and task processes, which run from `dist`. */
export async function setup() {
  await build(NODE_BUNDLES);
}
