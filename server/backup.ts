import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { copyFile, readdir, rm } from "node:fs/promises";
import { userInfo } from "node:os";
import path from "node:path";
import { HowdahError, messageOf } from "../shared/errors.ts";
import type { BackupReport } from "../shared/storage-api.ts";
import { claimDataFolder, makePrivateFolder } from "./claim-data-folder.ts";
import { DATABASE_FILE, TOKEN_FILE, UNFINISHED_FILE } from "./data-folder.ts";
import { Database } from "./db/database.ts";
import { Store } from "./fs/store/store.ts";
import { syncFolder } from "./fs/sync-folder.ts";

/** Makes `target` a data folder with the files, history and token that `data` has at this moment. */
export async function backUp(
  store: Store,
  data: string,
  target: string,
  signal?: AbortSignal,
): Promise<BackupReport> {
  if (!isEmpty(target)) {
    throw new HowdahError("alreadyExists", `${target} is not an empty folder. Choose a new one.`);
  }
  makePrivateFolder(target);
  const marker = path.join(target, UNFINISHED_FILE);
  try {
    writeFileSync(marker, "", { flush: true });
    await copyFile(path.join(data, TOKEN_FILE), path.join(target, TOKEN_FILE));
    const report = await store.copyTo(path.join(target, DATABASE_FILE), signal);
    await rm(marker);
    await syncFolder(target);
    return report;
  } catch (cause) {
    await empty(target);
    const problem = `The backup to ${target} failed (${messageOf(cause)}).`;
    throw new HowdahError("io", `${problem} Check that its disk has room.`, { cause });
  }
}

/** For a data folder with no server on it. */
export async function backUpStopped(data: string, target: string): Promise<BackupReport> {
  const file = path.join(data, DATABASE_FILE);
  if (!existsSync(file)) {
    throw new HowdahError("io", `${data} is not a data folder. Name one with --data.`);
  }
  const claim = claimDataFolder(data);
  const database = new Database(file);
  const superuser = userInfo().username;
  const store = new Store({ database, folder: data, superuser, onError: console.error });
  try {
    return await backUp(store, data, target);
  } finally {
    await store.close();
    database.close();
    claim.release();
  }
}

function isEmpty(folder: string): boolean {
  try {
    return readdirSync(folder).length === 0;
  } catch {
    return !existsSync(folder);
  }
}

/** The marker goes last, so that what cannot be removed is never served. */
async function empty(folder: string): Promise<void> {
  const names = (await readdir(folder)).filter((name) => name !== UNFINISHED_FILE);
  for (const name of [...names, UNFINISHED_FILE]) {
    await rm(path.join(folder, name), { recursive: true, force: true, maxRetries: 3 });
  }
}
