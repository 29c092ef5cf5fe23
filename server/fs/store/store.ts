import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import path from "node:path";
import type {
  BackupReport,
  BlockReport,
  FsckReport,
  StorageReport,
} from "../../../shared/storage-api.ts";
import type { Database } from "../../db/database.ts";
import type { FileSystem } from "../file-system.ts";
import type { JobStorage } from "../job-storage.ts";
import { DEFAULT_BLOCK_SIZE } from "../rules.ts";
import { TRASH_INTERVAL_MS } from "../trash.ts";
import { BlockMap } from "./blocks/block-map.ts";
import { Collector } from "./blocks/collector.ts";
import { Healer } from "./blocks/healer.ts";
import { STAGING_FOLDER, Volumes } from "./blocks/volumes.ts";
import { StoreBrowser } from "./browser.ts";
import { Chore } from "./chore.ts";
import { copyStore } from "./copy-store.ts";
import { FileLocks } from "./file-locks.ts";
import { describeBlocks, fsck } from "./fsck.ts";
import { storageReport } from "./health.ts";
import { storeJobStorage } from "./job-storage.ts";
import { Actor } from "./namespace/actor.ts";
import { InodeTable } from "./namespace/inode-table.ts";
import { ROOT_ID, SUPERGROUP, type Layout } from "./namespace/inode.ts";
import { TrashIndex } from "./namespace/trash-index.ts";
import { FOLDER_MODE, UserTree } from "./namespace/user-tree.ts";
import type { StoreParts } from "./parts.ts";
import { StoreFileSystem } from "./store-file-system.ts";
import { StoreTrash } from "./store-trash.ts";
import { UPLOAD_LIFETIME_MS, Uploads } from "./uploads.ts";

const DEFAULT_REPLICATION = 3;
const UPKEEP_MS = 60 * 60 * 1000;
const VOLUME_CHECK_MS = 3000;

export interface StoreOptions {
  readonly database: Database;
  /** The data folder. */
  readonly folder: string;
  /** Absolute. By default those of the last start, or one inside the data folder. */
  readonly volumes?: readonly string[];
  readonly superuser: string;
  /** Hears of failures in background work. */
  readonly onError: (error: unknown) => void;
}

/** The embedded file system: a tree in SQLite, and checksummed blocks on one or more volumes. */
export class Store {
  readonly uploads: Uploads;
  /** The block size and replication of a file that names none. */
  readonly defaults: Layout;
  readonly #parts: StoreParts;
  readonly #superuser: string;
  readonly #upkeep: Chore;
  readonly #timers: NodeJS.Timeout[];

  constructor(options: StoreOptions) {
    this.#parts = assemble(options);
    this.#superuser = options.superuser;
    this.defaults = this.#parts.defaults;
    this.uploads = new Uploads(this.#parts, (user) => this.#tree(user));
    options.database.transaction(() => this.#format());
    this.#upkeep = new Chore((signal) => this.#keepUp(signal), options.onError);
    this.#upkeep.request();
    this.#timers = [
      setInterval(() => this.#upkeep.request(), UPKEEP_MS).unref(),
      this.#watchVolumes(),
    ];
  }

  fileSystem(user: string): FileSystem {
    return new StoreFileSystem(this.#parts, this.#tree(user));
  }

  jobStorage(user: string): JobStorage {
    return storeJobStorage(this.#parts, this.#tree(user));
  }

  browser(user: string): StoreBrowser {
    return new StoreBrowser(this.#parts.inodes, this.#tree(user));
  }

  trash(user: string): StoreTrash {
    return new StoreTrash(this.#parts, this.#tree(user));
  }

  blocks(user: string, file: string): BlockReport[] {
    return describeBlocks(this.#parts, this.#tree(user), file);
  }

  fsck(user: string, top: string, listsAll = false, signal?: AbortSignal): Promise<FsckReport> {
    return fsck(this.#parts, this.#tree(user), top, listsAll, signal);
  }

  report(): Promise<StorageReport> {
    return storageReport(this.#parts);
  }

  /** Copies the database and the blocks, as they are now, into a new database `file` and a volume beside it. */
  copyTo(file: string, signal?: AbortSignal): Promise<BackupReport> {
    return copyStore(this.#parts, file, signal);
  }

  /** Resolves when the healing and collecting asked for so far is done. */
  async settled(): Promise<void> {
    for (const chore of this.#chores()) await chore.settled();
  }

  async close(): Promise<void> {
    this.#timers.forEach(clearInterval);
    await Promise.all(this.#chores().map((chore) => chore.stop()));
  }

  #chores(): Chore[] {
    return [this.#upkeep, this.#parts.healer.chore, this.#parts.collector.chore];
  }

  #tree(user: string): UserTree {
    return new UserTree(this.#parts.inodes, new Actor(user, user === this.#superuser));
  }

  #format(): void {
    const { inodes } = this.#parts;
    if (inodes.get(ROOT_ID)) return;
    inodes.add({ owner: this.#superuser, group: SUPERGROUP, mode: FOLDER_MODE }, 0);
    const tree = this.#tree(this.#superuser);
    tree.mkdirs(tree.actor.home);
    tree.mkdirs("/tmp", 0o1777);
  }

  async #keepUp(signal: AbortSignal): Promise<void> {
    const { collector, healer, trash } = this.#parts;
    await collector.sweep(signal);
    await healer.patrol(signal);
    await this.uploads.expire(Date.now() - UPLOAD_LIFETIME_MS);
    const before = Date.now() - TRASH_INTERVAL_MS;
    for (const user of trash.usersWithItemsBefore(before)) {
      await new StoreTrash(this.#parts, this.#tree(this.#superuser), user).expire(before, signal);
    }
  }

  /** A volume that goes or comes back is acted on at once. */
  #watchVolumes(): NodeJS.Timeout {
    const census = (): string =>
      this.#parts.volumes
        .online()
        .map(({ id }) => id)
        .join();
    let last = census();
    return setInterval(() => {
      const now = census();
      if (now !== last) this.#upkeep.request();
      last = now;
    }, VOLUME_CHECK_MS).unref();
  }
}

function assemble({ database, folder, volumes: chosen, onError }: StoreOptions): StoreParts {
  const volumes = new Volumes(database, folder, chosen);
  for (const volume of volumes.all) clearStaging(path.join(volume.folder, STAGING_FOLDER));
  const suspects = path.join(folder, "suspect-blocks");
  mkdirSync(suspects, { recursive: true });
  const tables = {
    database,
    volumes,
    onError,
    inodes: new InodeTable(database),
    blocks: new BlockMap(database),
  };
  const base = { ...tables, suspects, locks: new FileLocks(), collector: new Collector(tables) };
  return {
    ...base,
    healer: new Healer(base),
    trash: new TrashIndex(database),
    defaults: {
      blockSize: DEFAULT_BLOCK_SIZE,
      replication: Math.min(DEFAULT_REPLICATION, volumes.active.length),
    },
  };
}

/** Takes only names that the store gave, in case the user had a folder of this name already. */
function clearStaging(staging: string): void {
  for (const name of existsSync(staging) ? readdirSync(staging) : []) {
    if (/^[\da-f-]{36}$/.test(name))
      rmSync(path.join(staging, name), { recursive: true, force: true });
  }
}
