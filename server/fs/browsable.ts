import type {
  BlockReport,
  FolderPage,
  SearchResult,
  TrashListing,
  UsageNode,
} from "../../shared/storage-api.ts";
import type { FileContent, FileSystem } from "./file-system.ts";
import type { PageRequest } from "./store/browser.ts";
import type { UploadRequest, UploadState } from "./store/uploads.ts";

export interface ResumableUploads {
  start(request: UploadRequest): Promise<void>;
  get(id: string): UploadState | Promise<UploadState>;
  /** Gives the new offset. */
  append(id: string, content: FileContent): Promise<number>;
  cancel(id: string): Promise<void>;
}

/** What the explorer and WebHDFS serve: the embedded store, or a cluster's HDFS. */
export interface Browsable {
  readonly defaults: { readonly blockSize: number; readonly replication: number };
  readonly uploads: ResumableUploads;
  fileSystem(user: string): FileSystem;
  blocks(user: string, path: string): BlockReport[] | Promise<BlockReport[]>;
  browser(user: string): {
    page(path: string, request: PageRequest): FolderPage | Promise<FolderPage>;
    search(path: string, text: string, limit: number): Promise<SearchResult>;
    usage(path: string, depth: number): Promise<UsageNode>;
  };
  trash(user: string): {
    list(offset: number, limit: number): Promise<TrashListing>;
    restore(path: string): Promise<string>;
  };
}
