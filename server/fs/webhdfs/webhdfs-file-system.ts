import { HowdahError } from "../../../shared/errors.ts";
import type {
  BlockLocation,
  ContentSummary,
  FileChecksum,
  FileStatus,
  FsStatus,
} from "../../../shared/file-status.ts";
import { joinPath } from "../../../shared/paths.ts";
import { errorCode } from "../errors.ts";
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
import { readWhole } from "../small-files.ts";
import { contentOf } from "./content.ts";
import { Endpoint, type Params, type Requests, type WebHdfsAddress } from "./endpoint.ts";
import { readJson } from "./http.ts";

/** More than can have been on its way when a connection was cut. */
const PROBE_SPAN = 32 * 2 ** 20;
const PROBE_STEP = 2 ** 20;

type StatusJson = Omit<FileStatus, "path"> & { pathSuffix: string };
type ListingJson = { FileStatuses: { FileStatus: StatusJson[] } };

/** Any WebHDFS server: Howdah, a NameNode or HttpFS. */
export class WebHdfsFileSystem implements FileSystem {
  readonly #endpoint: Requests;

  constructor(server: WebHdfsAddress | Requests) {
    this.#endpoint = "url" in server ? new Endpoint(server) : server;
  }

  workingDirectory(): Promise<string> {
    return this.#get("GETHOMEDIRECTORY", "/", "Path");
  }

  trashRoot(path: string): Promise<string> {
    return this.#get("GETTRASHROOT", path, "Path");
  }

  capacity(): Promise<FsStatus> {
    return this.#get("GETSTATUS", "/", "FsStatus");
  }

  async status(path: string): Promise<FileStatus> {
    return toStatus(await this.#get("GETFILESTATUS", path, "FileStatus"), joinPath(path));
  }

  async list(path: string): Promise<FileStatus[]> {
    return toStatuses(await this.#endpoint.json("GET", "LISTSTATUS", path), path);
  }

  async listBatch(path: string, startAfter?: string): Promise<ListingBatch> {
    const listing = await this.#get<{ partialListing: ListingJson; remainingEntries: number }>(
      "LISTSTATUS_BATCH",
      path,
      "DirectoryListing",
      { startAfter },
    );
    return {
      statuses: toStatuses(listing.partialListing, path),
      remaining: listing.remainingEntries,
    };
  }

  contentSummary(path: string): Promise<ContentSummary> {
    return this.#get("GETCONTENTSUMMARY", path, "ContentSummary");
  }

  checkAccess(path: string, action: string): Promise<void> {
    return this.#endpoint.json("GET", "CHECKACCESS", path, { fsaction: action });
  }

  async open(path: string, range: ReadRange = {}): Promise<OpenedFile> {
    const response = await this.#endpoint.transfer("GET", "OPEN", path, {
      offset: range.offset,
      length: range.length,
    });
    return contentOf(response, async (received, cause) => {
      const position = (range.offset ?? 0) + received;
      if (errorCode(cause) === "ECONNRESET") await this.#probe(path, position);
      const message = `The download of ${path} broke off at byte ${position}. Try again.`;
      return new HowdahError("io", message, { cause });
    });
  }

  async checksum(path: string): Promise<FileChecksum> {
    const response = await this.#endpoint.transfer("GET", "GETFILECHECKSUM", path);
    return (await readJson<{ FileChecksum: FileChecksum }>(response)).FileChecksum;
  }

  async blockLocations(path: string, range: ReadRange = {}): Promise<BlockLocation[]> {
    return (
      await this.#get<{ BlockLocation: BlockLocation[] }>(
        "GETFILEBLOCKLOCATIONS",
        path,
        "BlockLocations",
        { ...range },
      )
    ).BlockLocation;
  }

  async create(path: string, content: FileContent, options: CreateOptions = {}): Promise<void> {
    const { overwrite = false, permission, blockSize, replication, expectedLength } = options;
    const params = { overwrite, permission, blocksize: blockSize, replication, expectedLength };
    await readJson(await this.#endpoint.transfer("PUT", "CREATE", path, params, content));
  }

  async append(path: string, content: FileContent): Promise<void> {
    await readJson(await this.#endpoint.transfer("POST", "APPEND", path, {}, content));
  }

  async concat(path: string, sources: readonly string[]): Promise<void> {
    const ambiguous = sources.find((source) => source.includes(","));
    if (ambiguous)
      throw new HowdahError(
        "illegalArgument",
        `WebHDFS cannot concat ${ambiguous}. Take the comma out of its name.`,
      );
    await this.#endpoint.json("POST", "CONCAT", path, { sources: sources.join(",") });
  }

  truncate(path: string, length: number): Promise<boolean> {
    return this.#attempt("POST", "TRUNCATE", path, { newlength: length });
  }

  async mkdirs(path: string, { permission }: { permission?: string } = {}): Promise<void> {
    await this.#endpoint.json("PUT", "MKDIRS", path, { permission });
  }

  rename(source: string, destination: string): Promise<boolean> {
    return this.#attempt("PUT", "RENAME", source, { destination });
  }

  move(source: string, destination: string, { overwrite = false } = {}): Promise<void> {
    return this.#endpoint.json("PUT", "RENAME", source, {
      destination,
      renameoptions: overwrite ? "OVERWRITE" : "NONE",
    });
  }

  delete(path: string, { recursive = false } = {}): Promise<boolean> {
    return this.#attempt("DELETE", "DELETE", path, { recursive });
  }

  setPermission(path: string, permission: string): Promise<void> {
    return this.#endpoint.json("PUT", "SETPERMISSION", path, { permission });
  }

  setOwner(path: string, { owner, group }: Ownership): Promise<void> {
    return this.#endpoint.json("PUT", "SETOWNER", path, { owner, group });
  }

  setReplication(path: string, replication: number): Promise<boolean> {
    return this.#attempt("PUT", "SETREPLICATION", path, { replication });
  }

  setTimes(path: string, { modificationTime, accessTime }: FileTimes): Promise<void> {
    return this.#endpoint.json("PUT", "SETTIMES", path, {
      modificationtime: modificationTime,
      accesstime: accessTime,
    });
  }

  async #get<Value>(op: string, path: string, wrapper: string, params?: Params): Promise<Value> {
    return (await this.#endpoint.json<Record<string, Value>>("GET", op, path, params))[wrapper];
  }

  async #attempt(method: string, op: string, path: string, params: Params): Promise<boolean> {
    return (await this.#endpoint.json<{ boolean: boolean }>(method, op, path, params)).boolean;
  }

  /** A cut connection carries no reason. Reading on from there makes the server give it. */
  async #probe(path: string, start: number): Promise<void> {
    const end = Math.min(start + PROBE_SPAN, (await this.status(path)).length);
    for (let offset = start; offset < end; offset += PROBE_STEP - (offset % PROBE_STEP)) {
      const length = PROBE_STEP - (offset % PROBE_STEP);
      await readWhole(await this.#endpoint.transfer("GET", "OPEN", path, { offset, length }));
    }
  }
}

function toStatus(json: StatusJson, path: string): FileStatus {
  return {
    path,
    type: json.type,
    length: json.length,
    owner: json.owner,
    group: json.group,
    permission: json.permission,
    accessTime: json.accessTime,
    modificationTime: json.modificationTime,
    blockSize: json.blockSize,
    replication: json.replication,
    fileId: json.fileId,
    childrenNum: json.childrenNum,
  };
}

function toStatuses(json: ListingJson, asked: string): FileStatus[] {
  const path = joinPath(asked);
  const prefix = path === "/" ? path : `${path}/`;
  const pathOf = (suffix: string): string =>
    /^\.{0,2}$|\//.test(suffix) ? joinPath(path, suffix) : prefix + suffix;
  return json.FileStatuses.FileStatus.map((each) => toStatus(each, pathOf(each.pathSuffix)));
}
