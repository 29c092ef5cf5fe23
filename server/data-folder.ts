import { readFileSync } from "node:fs";
import path from "node:path";
import envPaths from "env-paths";

/** How commands find the server that owns a data folder. */
export interface ServerAddress {
  readonly url: string;
  readonly token: string;
}

export const ADDRESS_FILE = "server.json";
export const DATABASE_FILE = "howdah.db";
export const TOKEN_FILE = "token";
export const SCRATCH_FOLDER = "scratch";
/** Lies in a backup until all of it is on disk. */
export const UNFINISHED_FILE = "unfinished-backup";

export function dataFolder(chosen?: string): string {
  return path.resolve(chosen || process.env.HOWDAH_DATA || envPaths("howdah", { suffix: "" }).data);
}

/** Where the server last listened, or nothing if it has never run on this folder. */
export function readServerAddress(folder: string): ServerAddress | undefined {
  try {
    return JSON.parse(readFileSync(path.join(folder, ADDRESS_FILE), "utf8")) as ServerAddress;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return undefined;
    throw error;
  }
}
