/** WebHDFS's FileStatus, with the whole path in place of `pathSuffix`. */
export interface FileStatus {
  /** Absolute, with `/` between names on every platform. */
  readonly path: string;
  readonly type: "FILE" | "DIRECTORY";
  readonly length: number;
  readonly owner: string;
  readonly group: string;
  /** Octal, such as "644" or "1777". */
  readonly permission: string;
  readonly accessTime: number;
  readonly modificationTime: number;
  readonly blockSize: number;
  readonly replication: number;
  readonly fileId: number;
  readonly childrenNum: number;
}

export interface ContentSummary {
  readonly length: number;
  readonly fileCount: number;
  /** Includes the folder itself. */
  readonly directoryCount: number;
  /** Length times replication. */
  readonly spaceConsumed: number;
  /** -1 for none. */
  readonly quota: number;
  readonly spaceQuota: number;
}

export interface FileChecksum {
  readonly algorithm: string;
  /** In hex. */
  readonly bytes: string;
  readonly length: number;
}

export interface BlockLocation {
  readonly offset: number;
  readonly length: number;
  readonly corrupt: boolean;
  readonly hosts: readonly string[];
  /** One for each replica. */
  readonly names: readonly string[];
  readonly topologyPaths: readonly string[];
  readonly cachedHosts: readonly string[];
  readonly storageTypes: readonly string[];
}

/** In bytes. */
export interface FsStatus {
  readonly capacity: number;
  readonly used: number;
  readonly remaining: number;
}
