import { createRequire } from "node:module";
import path from "node:path";

// The package finds itself by name, which works from the source, a bundle and an install alike.
const ROOT = path.dirname(createRequire(import.meta.url).resolve("howdah/package.json"));

export function packagePath(...names: string[]): string {
  return path.join(ROOT, ...names);
}
