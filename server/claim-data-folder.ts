import { randomBytes } from "node:crypto";
import {
  chmodSync,
  existsSync,
  statSync,
  mkdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import Sqlite from "libsql";
import { HowdahError, messageOf } from "../shared/errors.ts";
import {
  ADDRESS_FILE,
  DATABASE_FILE,
  readServerAddress,
  SCRATCH_FOLDER,
  TOKEN_FILE,
  UNFINISHED_FILE,
  type ServerAddress,
} from "./data-folder.ts";
import { refuseNewerFormat } from "./db/format.ts";

const LOCK_FILE = "lock";
const STICKY_BIT = 0o1000;

export interface DataFolderClaim {
  /** Made on first use and kept, so that links and cookies outlive a restart. */
  readonly lastingToken: string;
  publish(address: ServerAddress): void;
  release(): void;
}

/** Makes this process the only server on a data folder. */
export function claimDataFolder(folder: string): DataFolderClaim {
  refuseUnfit(folder);
  makePrivateFolder(folder);
  const lock = lockExclusively(folder);
  const tokenFile = path.join(folder, TOKEN_FILE);
  if (!existsSync(tokenFile)) writePrivately(tokenFile, randomBytes(24).toString("hex"));
  return {
    lastingToken: readFileSync(tokenFile, "utf8").trim(),
    publish: (address) => writePrivately(path.join(folder, ADDRESS_FILE), JSON.stringify(address)),
    release: () => lock.close(),
  };
}

/** Makes a folder, or takes one that is there, and closes it to other accounts. */
export function makePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    if (statSync(folder).mode & STICKY_BIT) throw new Error("all accounts share it");
    chmodSync(folder, 0o700);
  } catch (error) {
    throw new HowdahError(
      "io",
      `Cannot make ${folder} a private folder (${messageOf(error)}). Choose a new folder, in a place where you may write.`,
    );
  }
}

/** Changes nothing. */
function refuseUnfit(folder: string): void {
  const has = (name: string): boolean => existsSync(path.join(folder, name));
  if (has(UNFINISHED_FILE)) {
    throw new HowdahError("io", `${folder} is a backup that was not finished. Use another one.`);
  }
  if (has(DATABASE_FILE)) return refuseNewerFormat(path.join(folder, DATABASE_FILE));
  const taken = [SCRATCH_FOLDER, ADDRESS_FILE].find(has);
  if (taken && !has(LOCK_FILE)) {
    throw new HowdahError(
      "io",
      `${folder} is not a data folder, and Howdah would overwrite its "${taken}". Choose a new folder with --data.`,
    );
  }
}

/** SQLite's file lock works on every platform, and a crash frees it. */
function lockExclusively(folder: string): Sqlite.Database {
  const lock = new Sqlite(path.join(folder, LOCK_FILE), { timeout: 0 });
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
