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
