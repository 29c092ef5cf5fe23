import { rm } from "node:fs/promises";
import { build } from "rolldown";
import { CLUSTER_TASK, PACKAGE } from "./node-bundles.ts";

await rm("dist/chunks", { recursive: true, force: true });
await build([PACKAGE, CLUSTER_TASK]);
