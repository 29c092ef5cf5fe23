export type UploadState =
  | "waiting"
  | "sending"
  | "reconnecting"
  /** Its path is taken, and the user has yet to say what to do. */
  | "conflict"
  | "failed"
  | "cancelled"
  | "done";

export interface Upload {
  readonly id: number;
  readonly file: File;
  readonly size: number;
  /** The dropped folder that it is in, if any. */
  readonly topFolder?: string;
  path: string;
  /** What to do if the path is taken. */
  ifTaken: "ask" | "replace" | "rename";
  state: UploadState;
  sent: number;
  problem?: string;
  /** Where the server keeps what it has so far. */
  resumeUrl?: string;
  abort?: () => void;
}

export function isMoving({ state }: Upload): boolean {
  return state === "waiting" || state === "sending" || state === "reconnecting";
}

export function isSettled({ state }: Upload): boolean {
  return state === "done" || state === "cancelled";
}

/** What was dropped and has arrived: each loose file, and each folder as a whole. */
export function arrivedPaths(uploads: readonly Upload[]): string[] {
  const done = uploads.filter(({ state }) => state === "done");
  return [...new Set(done.map(({ topFolder, path }) => topFolder ?? path))];
}
