import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import Sqlite from "libsql";
import { HowdahError } from "../shared/errors.ts";
import { ADDRESS_FILE, readServerAddress, type ServerAddress } from "./data-folder.ts";

export interface DataFolderClaim {
  /** Made on first use and kept, so that links and cookies outlive a restart. */
  readonly lastingToken: string;
  publish(address: ServerAddress): void;
  release(): void;
}

/** Makes this process the only server on a data folder. */
export function claimDataFolder(folder: string): DataFolderClaim {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const lock = lockExclusively(folder);
  const tokenFile = path.join(folder, "token");
  if (!existsSync(tokenFile)) writePrivately(tokenFile, randomBytes(24).toString("hex"));
  return {
    lastingToken: readFileSync(tokenFile, "utf8").trim(),
    publish: (address) => writePrivately(path.join(folder, ADDRESS_FILE), JSON.stringify(address)),
    release: () => lock.close(),
  };
}

/** SQLite's file lock works on every platform, and a crash frees it. */
function lockExclusively(folder: string): Sqlite.Database {
  const lock = new Sqlite(path.join(folder, "lock"), { timeout: 0 });
  try {
    lock.exec("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE");
    return lock;
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== "SQLITE_BUSY") throw error;
    const url = readServerAddress(folder)?.url;
    throw new HowdahError(
      "io",
      `The data folder ${folder} is in use by another Howdah${url ? ` at ${url}` : ""}. Stop that one, or choose another folder with --data.`,
    );
  }
}

function writePrivately(file: string, text: string): void {
  writeFileSync(`${file}.new`, text, { mode: 0o600, flush: true });
  renameSync(`${file}.new`, file);
}
