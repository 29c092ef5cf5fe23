import path from "node:path";
import { HowdahError } from "../../../shared/errors.ts";

const IS_WINDOWS = process.platform === "win32";

/** A path in the platform's form, perhaps relative, as a FileSystem path: `C:\a` is `/C:/a`. */
export function fromNativePath(native: string): string {
  if (!IS_WINDOWS) return path.resolve(native);
  const absolute = path.resolve(native.replace(/^\/(?=[a-z]:)/i, ""));
  // A share, \\host\name, becomes /UNC/host/name.
  return `/${absolute.replace(/^\\\\/, "UNC\\").replaceAll("\\", "/").replace(/\/$/, "")}`;
}

export function toNativePath(file: string): string {
  if (!IS_WINDOWS) return file;
  // A name from HDFS such as `..\x` would otherwise leave its folder.
  if (file.includes("\\")) {
    throw new HowdahError("invalidPath", `Windows allows no \\ in a name. Rename ${file}.`);
  }
  return path.resolve(`${file.replace(/^\/(?=[a-z]:)/i, "").replace(/^\/UNC\//, "//")}/`);
}
