import { closeSync, openSync, readSync } from "node:fs";
import { HowdahError } from "../../shared/errors.ts";
import { MIGRATIONS } from "./migrations/index.ts";

const MAGIC = "SQLite format 3\0";
const USER_VERSION_AT = 60;

export function newerFormat(file: string): HowdahError {
  return new HowdahError("io", `${file} was written by a newer Howdah. Upgrade to open it.`);
}

/** Reads the header by hand, since SQLite writes beside a database even to read it. */
export function refuseNewerFormat(file: string): void {
  const header = Buffer.alloc(USER_VERSION_AT + 4);
  const descriptor = openSync(file, "r");
  const length = readSync(descriptor, header);
  closeSync(descriptor);
  if (length > 0 && header.toString("latin1", 0, MAGIC.length) !== MAGIC) {
    throw new HowdahError("io", `${file} is damaged, or is not Howdah's. Serve a backup instead.`);
  }
  if (header.readUInt32BE(USER_VERSION_AT) > MIGRATIONS.length) throw newerFormat(file);
}
