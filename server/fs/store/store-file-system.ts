import { HowdahError, isErrorKind } from "../../../shared/errors.ts";
import type {
  BlockLocation,
  ContentSummary,
  FileChecksum,
  FileStatus,
  FsStatus,
} from "../../../shared/file-status.ts";
import { blockDigest, fileChecksum } from "../checksum.ts";
import type {
  CreateOptions,
  FileContent,
  FileSystem,
  FileTimes,
  ListingBatch,
  OpenedFile,
  Ownership,
  ReadRange,
} from "../file-system.ts";
import { clampRange, isRenameRefusal, renameTarget } from "../rules.ts";
import { openReader, readBlocks } from "./blocks/block-streams.ts";
import { piecesOf } from "./blocks/replicas.ts";
import {
  appendToFile,
  concatenateFiles,
  createFile,
  reviewReplicas,
  truncateFile,
} from "./file-changes.ts";
import { capacityOf } from "./health.ts";
import { EXECUTE, READ, WRITE } from "./namespace/actor.ts";
import { childEntry, toStatus, type Attributes, type Entry } from "./namespace/inode.ts";
import { checkAccountName, checkReplication, parseMode } from "./namespace/limits.ts";
import { FOLDER_MODE, type UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";

/** HDFS's `dfs.ls.limit`. */
const LISTING_BATCH = 1000;

/** The embedded store, as one user. */
export class StoreFileSystem implements FileSystem {
  readonly #parts: StoreParts;
  readonly #tree: UserTree;

  constructor(parts: StoreParts, tree: UserTree) {
    this.#parts = parts;
    this.#tree = tree;
  }

  /** Makes the home if it is missing, so that a new user can start at once. */
  async workingDirectory(): Promise<string> {
    const { home } = this.#tree.actor;
    try {
      if (!this.#tree.find(home)) await this.mkdirs(home);
    } catch (error) {
      if (!isErrorKind(error, "accessDenied", "parentNotDirectory")) throw error;
    }
    return home;
  }

  async trashRoot(): Promise<string> {
    return `${await this.workingDirectory()}/.Trash`;
  }

  async capacity(): Promise<FsStatus> {
    return capacityOf(this.#parts);
  }

  async status(path: string): Promise<FileStatus> {
    return toStatus(this.#tree.get(path));
  }

  async list(path: string): Promise<FileStatus[]> {
    const entry = this.#tree.get(path);
    if (entry.inode.isFile) return [toStatus(entry)];
    const statuses: FileStatus[] = [];
    for await (const batch of this.#tree.children(entry)) statuses.push(...batch.map(toStatus));
    return statuses;
  }

  async listBatch(path: string, startAfter = ""): Promise<ListingBatch> {
    const { inodes } = this.#parts;
    const entry = this.#tree.get(path);
    if (entry.inode.isFile) return { statuses: [toStatus(entry)], remaining: 0 };
    this.#tree.actor.check(READ | EXECUTE, entry);
    const { batch, remaining } = inodes.batchAfter(entry.inode, startAfter, LISTING_BATCH);
    return { statuses: batch.map((inode) => toStatus(childEntry(entry, inode))), remaining };
  }

  async contentSummary(path: string): Promise<ContentSummary> {
    const entry = this.#tree.get(path);
    this.#tree.checkSubtree(READ | EXECUTE, entry);
    const { length, files, folders, space } = entry.inode;
    return {
      length,
      fileCount: files,
      directoryCount: folders,
      spaceConsumed: space,
      quota: -1,
      spaceQuota: -1,
    };
  }

  async checkAccess(path: string, action: string): Promise<void> {
    if (!/^[r-][w-][x-]$/.test(action)) {
      throw new HowdahError("illegalArgument", `"${action}" is not an action such as r-x.`);
    }
    const access = parseInt(action.replace(/\w/g, "1").replaceAll("-", "0"), 2);
    this.#tree.actor.check(access, this.#tree.get(path));
  }

  async open(path: string, range?: ReadRange): Promise<OpenedFile> {
    const entry = this.#tree.file(path, READ);
    const { start, end } = clampRange(entry.inode.length, range);
    return readBlocks(this.#parts, entry, start, end);
  }

  async checksum(path: string): Promise<FileChecksum> {
    const entry = this.#tree.file(path, READ);
    const { reader, blocks, release } = openReader(this.#parts, entry, 0, entry.inode.length);
    try {
      const digests: Buffer[] = [];
      for (const { position, length } of blocks) {
        digests.push(await blockDigest(piecesOf(reader, position, position + length)));
      }
      return fileChecksum(digests, blocks[0]?.length ?? 0);
    } finally {
      release();
    }
  }

  async blockLocations(
    path: string,
    { offset = 0, length }: ReadRange = {},
  ): Promise<BlockLocation[]> {
    const { inode } = this.#tree.file(path, READ);
    return this.#parts.blocks
      .ofFile(inode.id, offset, offset + (length ?? inode.length))
      .map((block) => {
        const names = this.#parts.volumes.among(block.volumes).map(({ name }) => name);
        return {
          offset: block.position,
          length: block.length,
          corrupt: names.length === 0,
          hosts: names,
          names,
          topologyPaths: names.map((name) => `/default-rack/${name}`),
          cachedHosts: [],
          storageTypes: names.map(() => "DISK"),
        };
      });
  }

  create(path: string, content: FileContent, options: CreateOptions = {}): Promise<void> {
    return createFile(this.#parts, this.#tree, path, content, options);
  }

  async append(path: string, content: FileContent): Promise<void> {
    await appendToFile(this.#parts, this.#tree, path, content);
  }

  concat(path: string, sources: readonly string[]): Promise<void> {
    return concatenateFiles(this.#parts, this.#tree, path, sources);
  }

  async truncate(path: string, length: number): Promise<boolean> {
    await truncateFile(this.#parts, this.#tree, path, length);
    return true;
  }

  async mkdirs(path: string, { permission }: { permission?: string } = {}): Promise<void> {
    const mode = permission === undefined ? FOLDER_MODE : parseMode(permission);
    await this.#parts.database.write(() => this.#tree.mkdirs(path, mode));
  }

  rename(source: string, destination: string): Promise<boolean> {
    return this.#parts.database.write(() => {
      const existing = this.#tree.find(destination);
      const target = renameTarget(source, destination, existing && toStatus(existing));
      if (target === source) return source !== "/" && !!this.#tree.find(source);
      try {
        this.#move(source, target, false);
        return true;
      } catch (error) {
        if (isRenameRefusal(error)) return false;
        throw error;
      }
    });
  }

  async move(source: string, destination: string, { overwrite = false } = {}): Promise<void> {
    await this.#parts.database.write(() => this.#move(source, destination, overwrite));
    if (overwrite) this.#parts.collector.chore.request();
  }

  async delete(path: string, { recursive = false } = {}): Promise<boolean> {
    const isDeleted = await this.#parts.database.write(() => this.#tree.delete(path, recursive));
    if (isDeleted) this.#parts.collector.chore.request();
    return isDeleted;
  }

  async setPermission(path: string, permission: string): Promise<void> {
    await this.#set(path, { mode: parseMode(permission) }, (entry) =>
      this.#tree.actor.checkOwner(entry),
    );
  }

  async setOwner(path: string, { owner, group }: Ownership): Promise<void> {
    checkAccountName(owner);
    checkAccountName(group);
    await this.#set(path, { owner, group }, (entry) =>
      this.#tree.actor.checkHandover(entry, { owner, group }),
    );
  }

  setTimes(path: string, { modificationTime, accessTime }: FileTimes): Promise<void> {
    return this.#set(path, { modificationTime, accessTime }, (entry) =>
      this.#tree.actor.check(WRITE, entry),
    );
  }

  async setReplication(path: string, replication: number): Promise<boolean> {
    checkReplication(replication);
    const file = await this.#parts.database.write(() => {
      const entry = this.#tree.find(path);
      if (!entry?.inode.isFile) return undefined;
      this.#tree.actor.check(WRITE, entry);
      this.#parts.inodes.setReplication(entry.inode, replication);
      return entry.inode;
    });
    if (file) reviewReplicas(this.#parts, file.id);
    return !!file;
  }

  #move(source: string, destination: string, overwrite: boolean): void {
    const { id } = this.#tree.move(source, destination, overwrite);
    this.#parts.trash.noteMove(id, source, destination);
  }

  #set(path: string, changes: Partial<Attributes>, check: (entry: Entry) => void): Promise<void> {
    return this.#parts.database.write(() => {
      const entry = this.#tree.get(path);
      check(entry);
      this.#parts.inodes.setAttributes(entry.inode, changes);
    });
  }
}
