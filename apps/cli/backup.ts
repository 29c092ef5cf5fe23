import path from "node:path";
import { Command } from "commander";
import { dataFolder, readServerAddress } from "../../server/data-folder.ts";
import { errorCode } from "../../server/fs/errors.ts";
import { isErrorKind } from "../../shared/errors.ts";
import { printable } from "../../shared/printable.ts";
import type { BackupReport } from "../../shared/storage-api.ts";
import { requestJson } from "../client/api.ts";

export async function main(args: string[]): Promise<number> {
  const command = new Command("howdah backup")
    .description("Copy all files and history, as they are now, to a folder that can be served.")
    .argument("<dir>", "a new or empty folder")
    .option("--data <dir>", "the data folder (default: HOWDAH_DATA, else the user's data folder)")
    .parse(args, { from: "user" });
  const target = path.resolve(command.args[0]);
  const data = dataFolder(command.opts<{ data?: string }>().data);

  const { blocks, bytes, damagedFiles } = await backUp(data, target);
  console.log(`Copied the history and ${bytes} bytes in ${blocks} blocks to ${target}.`);
  for (const file of damagedFiles) {
    console.error(`${printable(file)} has a block with no good replica, which the copy lacks too.`);
  }
  return damagedFiles.length > 0 ? 1 : 0;
}

/** Only a folder's own server can keep its blocks from being deleted during the copy. */
async function backUp(data: string, folder: string): Promise<BackupReport> {
  const server = readServerAddress(data);
  try {
    if (server) return await requestJson(server, "/api/backup", { body: { folder } });
  } catch (error) {
    // Another folder's server may have the port by now, and then refuses the token.
    const isGone = errorCode((error as Error).cause) === "ECONNREFUSED";
    if (!isGone && !isErrorKind(error, "unauthenticated")) throw error;
  }
  const { backUpStopped } = await import("../../server/backup.ts");
  return backUpStopped(data, folder);
}
