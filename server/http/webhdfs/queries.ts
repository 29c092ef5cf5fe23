import type { FileStatus } from "../../../shared/file-status.ts";
import { BYTES_PER_CRC } from "../../fs/checksum.ts";
import { TRASH_INTERVAL_MS } from "../../fs/trash.ts";
import { sendList } from "../long-answer.ts";
import type { Operation } from "./call.ts";
import { locatedBlocks } from "./located-blocks.ts";
import { checksum, open } from "./transfers.ts";

/** Hadoop's number for CRC32C. */
const CRC32C = 2;

export const QUERIES: Readonly<Record<string, Operation>> = {
  OPEN: open,
  GETFILECHECKSUM: checksum,
  GETFILESTATUS: async ({ fs, path }) => ({ FileStatus: toJson(await fs.status(path), path) }),
  LISTSTATUS: async ({ fs, path, response }) =>
    sendList(response, { FileStatuses: { FileStatus: [] } }, await fs.list(path), (each) =>
      toJson(each, path),
    ),
  LISTSTATUS_BATCH: async ({ fs, path, params }) => {
    const { statuses, remaining } = await fs.listBatch(path, params.text("startafter"));
    const partialListing = {
      FileStatuses: { FileStatus: statuses.map((each) => toJson(each, path)) },
    };
    return { DirectoryListing: { partialListing, remainingEntries: remaining } };
  },
  GETCONTENTSUMMARY: async ({ fs, path }) => ({
    ContentSummary: { ...(await fs.contentSummary(path)), typeQuota: {} },
  }),
  GETFILEBLOCKLOCATIONS: async ({ fs, path, params }) => ({
    BlockLocations: { BlockLocation: await fs.blockLocations(path, params.range()) },
  }),
  GET_BLOCK_LOCATIONS: locatedBlocks,
  GETHOMEDIRECTORY: async ({ fs }) => ({ Path: await fs.workingDirectory() }),
  GETTRASHROOT: async ({ fs, path }) => ({ Path: await fs.trashRoot(path) }),
  GETSTATUS: async ({ fs }) => ({ FsStatus: await fs.capacity() }),
  GETSERVERDEFAULTS: ({ store }) => ({
    FsServerDefaults: {
      ...store.defaults,
      bytesPerChecksum: BYTES_PER_CRC,
      checksumType: CRC32C,
      trashInterval: TRASH_INTERVAL_MS / 60_000,
      writePacketSize: 65536,
      fileBufferSize: 4096,
      encryptDataTransfer: false,
      keyProviderUri: "",
      defaultStoragePolicyId: 0,
    },
  }),
  CHECKACCESS: ({ fs, path, params }) => fs.checkAccess(path, params.required("fsaction")),
};

/** Written out, as a spread takes longer than the rest of a listing. */
function toJson(status: FileStatus, asked: string): object {
  const { path } = status;
  return {
    pathSuffix: path === asked ? "" : path.slice(path.lastIndexOf("/") + 1),
    type: status.type,
    length: status.length,
    owner: status.owner,
    group: status.group,
    permission: status.permission,
    accessTime: status.accessTime,
    modificationTime: status.modificationTime,
    blockSize: status.blockSize,
    replication: status.replication,
    fileId: status.fileId,
    childrenNum: status.childrenNum,
    storagePolicy: 0,
  };
}
