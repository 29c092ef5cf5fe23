import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import path from "node:path";
import { HowdahError, messageOf } from "../../../../shared/errors.ts";
import type { Database } from "../../../db/database.ts";
import { syncFolder } from "../../sync-folder.ts";
import type { Block } from "./block-map.ts";
import type { LocatedBlock } from "./block-reader.ts";
import { blockName, spaceOf, type VolumeFolder } from "./placement.ts";
import { claimVolume } from "./volume-owner.ts";

//     VOLUME/volume-id             ties the folder to a row of this store's database
//     VOLUME/blocks/SHARD/blk_ID   a replica
//     VOLUME/staging/              job output before its commit, and replicas being copied

const MARKER = "volume-id";
export const BLOCKS_FOLDER = "blocks";
export const STAGING_FOLDER = "staging";
const DEFAULT_VOLUME = "volume";
const BLOCKS_PER_SHARD = 4096;

export interface Volume extends VolumeFolder {
  readonly name: string;
  /** Left out of `--volumes`: still read, and drained by the healer. */
  readonly isRetired: boolean;
}

interface VolumeRow extends VolumeFolder {
  readonly uuid: string;
  readonly isRetired: number;
}

/** The folders that act as storage nodes. */
export class Volumes {
  readonly all: readonly Volume[];
  /** Those that take new blocks. */
  readonly active: readonly Volume[];

  /** With no folders chosen, those of the last start are used. */
  constructor(database: Database, dataFolder: string, chosen?: readonly string[]) {
    const known = (): VolumeRow[] =>
      database
        .all<VolumeRow>("SELECT id, uuid, folder, is_retired AS isRetired FROM volumes ORDER BY id")
        .map((row) => ({ ...row, folder: path.resolve(dataFolder, row.folder) }));
    const isFirstStart = known().length === 0;
    const folders = chosen ?? (isFirstStart ? [path.join(dataFolder, DEFAULT_VOLUME)] : undefined);
    // A list that is refused must not be remembered.
    database.transaction(() => {
      if (!folders) return;
      for (const folder of folders) register(database, dataFolder, folder, known());
      folders.forEach(makeFolders);
      for (const { id, folder } of known()) {
        database.run(
          "UPDATE volumes SET is_retired = ? WHERE id = ?",
          Number(!folders.includes(folder)),
          id,
        );
      }
    });
    for (const row of known()) if (!row.isRetired) prepare(row);
    // A retired folder that has since gone, or been put to another use, is left alone.
    this.all = known()
      .filter(({ folder, uuid, isRetired }) => !isRetired || markerOf(folder) === uuid)
      .map(({ id, folder, isRetired }) => ({
        id,
        folder,
        name: volumeName(id),
        isRetired: !!isRetired,
      }));
    for (const { folder } of this.all) {
      if (isOutside(dataFolder, folder)) claimVolume(folder, dataFolder);
    }
    this.active = this.all.filter(({ isRetired }) => !isRetired);
  }

  online(): Volume[] {
    return this.active.filter(spaceOf);
  }

  /** Those of `ids` that are known, in that order. */
  among(ids: readonly number[]): Volume[] {
    return ids.flatMap((id) => this.all.find((volume) => volume.id === id) ?? []);
  }

  locate({ volumes, damaged, ...block }: Block): LocatedBlock {
    const replicas = this.among([...volumes, ...damaged]).map((volume) => ({
      volume: volume.id,
      file: replicaFile(volume, block.id),
    }));
    return { ...block, replicas };
  }
}

export function volumeName(id: number): string {
  return `volume-${id}`;
}

export function replicaFile({ folder }: VolumeFolder, block: number): string {
  return path.join(
    folder,
    BLOCKS_FOLDER,
    String(Math.floor(block / BLOCKS_PER_SHARD)),
    blockName(block),
  );
}

/** Makes sure that the folder for a new replica is there, and gives the replica's path. */
export async function prepareReplica(volume: VolumeFolder, block: number): Promise<string> {
  const file = replicaFile(volume, block);
  const shard = path.dirname(file);
  if (!existsSync(shard)) {
    await mkdir(shard, { recursive: true });
    await Promise.all([syncFolder(path.dirname(shard)), syncFolder(volume.folder)]);
  }
  return file;
}

/** Knows a volume by its marker, even if it has moved, or else by its place. */
function register(
  database: Database,
  dataFolder: string,
  folder: string,
  known: VolumeRow[],
): void {
  const marker = markerOf(folder);
  const row = known.find((each) => (marker ? each.uuid === marker : each.folder === folder));
  const blocks = path.join(folder, BLOCKS_FOLDER);
  if (!row && (marker || (existsSync(blocks) && readdirSync(blocks).length > 0)))
    throw foreign(folder);
  const kept = isOutside(dataFolder, folder) ? folder : path.relative(dataFolder, folder);
  if (row) database.run("UPDATE volumes SET folder = ? WHERE id = ?", kept, row.id);
  else database.run("INSERT INTO volumes VALUES (NULL, ?, ?, 0)", randomUUID(), kept);
}

function isOutside(dataFolder: string, folder: string): boolean {
  const way = path.relative(dataFolder, folder);
  return way.startsWith("..") || path.isAbsolute(way);
}

function prepare({ folder, uuid }: VolumeRow): void {
  const marker = markerOf(folder);
  if (marker && marker !== uuid) throw foreign(folder);
  makeFolders(folder);
  if (!marker) writeFileSync(path.join(folder, MARKER), uuid, { flush: true });
}

function makeFolders(folder: string): void {
  try {
    for (const name of [BLOCKS_FOLDER, STAGING_FOLDER]) {
      mkdirSync(path.join(folder, name), { recursive: true, mode: 0o700 });
    }
  } catch (error) {
    throw new HowdahError(
      "io",
      `Cannot use the volume ${folder} (${messageOf(error)}). Check it, or leave it out of --volumes.`,
    );
  }
}

function markerOf(folder: string): string | undefined {
  const file = path.join(folder, MARKER);
  return existsSync(file) ? readFileSync(file, "utf8").trim() : undefined;
}

function foreign(folder: string): HowdahError {
  return new HowdahError(
    "io",
    `The volume ${folder} holds another data folder's blocks. Give that one with --data, or choose an empty folder with --volumes.`,
  );
}
