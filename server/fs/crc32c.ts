import { createRequire } from "node:module";
import type * as Crc32 from "@node-rs/crc32";

const require = createRequire(import.meta.url);

// An import would have Node scan the package for its exports, which doubles a task's start.
export const crc32c: typeof Crc32.crc32c = (require("@node-rs/crc32") as typeof Crc32).crc32c;
