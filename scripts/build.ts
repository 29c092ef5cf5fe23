import { rm } from "node:fs/promises";
import { build } from "esbuild";
import { NODE_BUNDLES } from "./node-bundles.ts";

await rm("dist/chunks", { recursive: true, force: true });
await build(NODE_BUNDLES);
