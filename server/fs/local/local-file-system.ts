import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  lstatSync,
  openSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
  type Stats,
} from "node:fs";
import * as disk from "node:fs/promises";
import { homedir, userInfo } from "node:os";
import { Readable } from "node:stream";
import { HowdahError } from "../../../shared/errors.ts";
import type {
  BlockLocation,
  ContentSummary,
  FileChecksum,
  FileStatus,
  FsStatus,
} from "../../../shared/file-status.ts";
import { baseName, joinPath, parentPath } from "../../../shared/paths.ts";
import { alreadyExists, notAFile } from "../errors.ts";
import type {
  CreateOptions,
  FileContent,
  FileSystem,
  FileTimes,
  ListingBatch,
  Ownership,
  ReadRange,
} from "../file-system.ts";
import {
  checkConcatenation,
  checkMove,
  checkTruncation,
  clampRange,
  DEFAULT_BLOCK_SIZE,
  isRenameRefusal,
  renameTarget,
} from "../rules.ts";
import { SMALL_FILE_BYTES } from "../small-files.ts";
import { statusIfExists, walk } from "../walk.ts";
import { withDraft } from "./drafts.ts";
import { fromNativePath, toNativePath } from "./native-path.ts";
import { onPath } from "./os-errors.ts";

const READ_BYTES = 2 ** 20;
const { uid: ownId, username: ownName } = userInfo();

/** This machine's disks, as the account that runs the process. Links are followed. */
export class LocalFileSystem implements FileSystem {
  async workingDirectory(): Promise<string> {
    return fromNativePath(".");
  }

  async trashRoot(): Promise<string> {
    return joinPath(fromNativePath(homedir()), ".Trash");
  }

  async capacity(): Promise<FsStatus> {
    const { bsize, blocks, bfree, bavail } = await disk.statfs(".");
    return { capacity: blocks * bsize, used: (blocks - bfree) * bsize, remaining: bavail * bsize };
  }

  status(path: string): Promise<FileStatus> {
    return onPath(path, () => toStatus(path, statSync(toNativePath(path))));
  }

  async list(path: string): Promise<FileStatus[]> {
    const status = await this.status(path);
    if (status.type === "FILE") return [status];
    return onPath(path, async () =>
      (await disk.readdir(toNativePath(path))).sort().flatMap((name) => {
        const child = joinPath(path, name);
        const stats = statSync(toNativePath(child), { throwIfNoEntry: false });
        if (!stats && name.includes("\ufffd")) {
          throw new HowdahError("invalidPath", `The name of ${child} is not UTF-8. Rename it.`);
        }
        return stats ? [toStatus(child, stats)] : [];
      }),
    );
  }

  async listBatch(path: string, startAfter = ""): Promise<ListingBatch> {
    const statuses = (await this.list(path)).filter((status) => baseName(status.path) > startAfter);
    return { statuses, remaining: 0 };
  }

  async contentSummary(path: string): Promise<ContentSummary> {
    const totals = { length: 0, fileCount: 0, directoryCount: 0 };
    for await (const { type, length } of walk(this, await this.status(path))) {
      totals[type === "FILE" ? "fileCount" : "directoryCount"] += 1;
      totals.length += length;
    }
    return { ...totals, spaceConsumed: totals.length, quota: -1, spaceQuota: -1 };
  }

  checkAccess(path: string, action: string): Promise<void> {
    const wanted = (letter: string, flag: number): number => (action.includes(letter) ? flag : 0);
    const mode =
      wanted("r", constants.R_OK) | wanted("w", constants.W_OK) | wanted("x", constants.X_OK);
    return onPath(path, () => accessSync(toNativePath(path), mode));
  }

  async open(path: string, range?: ReadRange): Promise<Readable> {
    const { length } = await this.#file(path);
    if (!range && length > 0 && length <= SMALL_FILE_BYTES) {
      const bytes = await onPath(path, () => readFileSync(toNativePath(path)));
      return Readable.from([bytes], { objectMode: false });
    }
    await this.checkAccess(path, "r--");
    // With no range, a pipe or device that claims to be empty is still read to its end.
    const highWaterMark = Math.min(READ_BYTES, length || READ_BYTES);
    if (!range) return createReadStream(toNativePath(path), { highWaterMark });
    const { start, end } = clampRange(length, range);
    if (start === end) return Readable.from([]);
    return createReadStream(toNativePath(path), { start, end: end - 1, highWaterMark });
  }

  async checksum(path: string): Promise<FileChecksum> {
    const { blockDigest, fileChecksum } = await import("../checksum.ts");
    const { length } = await this.#file(path);
    const digests: Buffer[] = [];
    for (let offset = 0; offset < length; offset += DEFAULT_BLOCK_SIZE) {
      digests.push(
        await blockDigest(await this.open(path, { offset, length: DEFAULT_BLOCK_SIZE })),
      );
    }
    return fileChecksum(digests, DEFAULT_BLOCK_SIZE);
  }

  async blockLocations(path: string): Promise<BlockLocation[]> {
    const { length } = await this.#file(path);
    const place = {
      hosts: ["localhost"],
      names: ["localhost"],
      topologyPaths: [],
      cachedHosts: [],
    };
    return length > 0
      ? [{ offset: 0, length, corrupt: false, storageTypes: ["DISK"], ...place }]
      : [];
  }

  async create(path: string, content: FileContent, options: CreateOptions = {}): Promise<void> {
    await onPath(path, async () => {
      const existing = statSync(toNativePath(path), { throwIfNoEntry: false });
      if (existing && (existing.isDirectory() || !options.overwrite)) throw alreadyExists(path);
      const folder = parentPath(path);
      if (!(await statusIfExists(this, folder))) await this.mkdirs(folder);
      await withDraft(path, async (draft) => {
        await writeContent(openSync(toNativePath(draft), "wx", options.permission), content);
        renameSync(toNativePath(draft), toNativePath(path));
      });
    });
  }

  async append(path: string, content: FileContent): Promise<void> {
    await this.#file(path);
    await onPath(path, () => writeContent(openSync(toNativePath(path), "a"), content));
  }

  async concat(path: string, sources: readonly string[]): Promise<void> {
    checkConcatenation(path, sources);
    for (const source of sources) await this.#file(source);
    for (const source of sources) {
      await this.append(path, await this.open(source));
      await this.delete(source);
    }
  }

  async truncate(path: string, length: number): Promise<boolean> {
    checkTruncation(path, (await this.#file(path)).length, length);
    await onPath(path, () => disk.truncate(toNativePath(path), length));
    return true;
  }

  async mkdirs(path: string, options: { permission?: string } = {}): Promise<void> {
    await onPath(path, () =>
      disk.mkdir(toNativePath(path), { recursive: true, mode: options.permission }),
    );
  }

  async rename(source: string, destination: string): Promise<boolean> {
    const target = renameTarget(source, destination, await statusIfExists(this, destination));
    try {
      if (target === source) await this.status(source);
      else await this.move(source, target);
      return true;
    } catch (error) {
      if (isRenameRefusal(error)) return false;
      throw error;
    }
  }

  async move(
    source: string,
    destination: string,
    options: { overwrite?: boolean } = {},
  ): Promise<void> {
    const replaced = await statusIfExists(this, destination);
    checkMove(source, destination, await this.status(source), replaced, options.overwrite);
    await onPath(destination, () => disk.rename(toNativePath(source), toNativePath(destination)));
  }

  delete(path: string, options: { recursive?: boolean } = {}): Promise<boolean> {
    return onPath(path, async () => {
      const native = toNativePath(path);
      const stats = path === "/" ? undefined : lstatSync(native, { throwIfNoEntry: false });
      if (!stats) return false;
      if (stats.isDirectory() && !options.recursive) await disk.rmdir(native);
      else await disk.rm(native, { recursive: true });
      return true;
    });
  }

  setPermission(path: string, permission: string): Promise<void> {
    return onPath(path, () => disk.chmod(toNativePath(path), permission));
  }

  setOwner(path: string, { owner, group }: Ownership): Promise<void> {
    return onPath(path, () => disk.chown(toNativePath(path), idOf(owner), idOf(group)));
  }

  async setReplication(path: string): Promise<boolean> {
    return (await statusIfExists(this, path))?.type === "FILE";
  }

  async setTimes(path: string, times: FileTimes): Promise<void> {
    const now = await this.status(path);
    const { accessTime = now.accessTime, modificationTime = now.modificationTime } = times;
    await onPath(path, () =>
      disk.utimes(toNativePath(path), new Date(accessTime), new Date(modificationTime)),
    );
  }

  async #file(path: string): Promise<FileStatus> {
    const status = await this.status(path);
    if (status.type !== "FILE") throw notAFile(path);
    return status;
  }
}

/** Only commands use the local disk, and they have nothing better to do than wait for it. */
async function writeContent(descriptor: number, content: FileContent): Promise<void> {
  try {
    for await (const bytes of content instanceof Uint8Array ? [content] : content) {
      writeFileSync(descriptor, bytes);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Node knows no account's name but its own, so the others go by number. */
function toStatus(path: string, stats: Stats): FileStatus {
  const isFile = !stats.isDirectory();
  return {
    path,
    type: isFile ? "FILE" : "DIRECTORY",
    length: isFile ? stats.size : 0,
    owner: stats.uid === ownId || ownId < 0 ? ownName : String(stats.uid),
    group: String(stats.gid),
    permission: (stats.mode & 0o1777).toString(8),
    accessTime: Math.round(stats.atimeMs),
    modificationTime: Math.round(stats.mtimeMs),
    blockSize: isFile ? DEFAULT_BLOCK_SIZE : 0,
    replication: isFile ? 1 : 0,
    fileId: stats.ino,
    childrenNum: 0,
  };
}

function idOf(name: string | undefined): number {
  if (name === undefined) return -1;
  if (name === ownName) return ownId;
  if (/^\d+$/.test(name)) return Number(name);
  throw new HowdahError("unsupported", `On the local disk, give "${name}" as a numeric id.`);
}
