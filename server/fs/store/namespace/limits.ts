import { HowdahError } from "../../../../shared/errors.ts";
import { splitPath } from "../../../../shared/paths.ts";
import type { Layout } from "./inode.ts";

const MAX_NAME_LENGTH = 255;
const MAX_PATH_LENGTH = 8000;
const MAX_DEPTH = 1000;
const MAX_REPLICATION = 512;
const BLOCK_SIZE_STEP = 512;
const MAX_BLOCKS_PER_FILE = 100_000;

/** The names in a path that HDFS would accept. */
export function namesOf(path: string): string[] {
  const names = splitPath(path);
  const refuse = (reason: string): never => {
    const shown = path.length > 300 ? `${path.slice(0, 300)}…` : path;
    throw new HowdahError("invalidPath", `Invalid path name ${shown}: ${reason}.`);
  };
  if (`/${names.join("/")}` !== path) refuse("it must start with /, and have no //, . or ..");
  if (path.includes(":")) refuse("HDFS allows no colon in a name");
  if (path.includes("\0") || !path.isWellFormed()) refuse("it is not valid text");
  if (path.length > MAX_PATH_LENGTH) refuse(`the limit is ${MAX_PATH_LENGTH} characters`);
  if (names.length > MAX_DEPTH) refuse(`the limit is ${MAX_DEPTH} levels`);
  if (names.some((name) => name.length > MAX_NAME_LENGTH)) {
    refuse(`the limit for one name is ${MAX_NAME_LENGTH} characters`);
  }
  return names;
}

export function parseMode(permission: string): number {
  if (/^0*[01]?[0-7]{1,3}$/.test(permission)) return parseInt(permission, 8);
  throw new HowdahError(
    "illegalArgument",
    `Invalid permission "${permission}". Give an octal number from 0 to 1777.`,
  );
}

export function checkReplication(replication: number): void {
  if (Number.isInteger(replication) && replication >= 1 && replication <= MAX_REPLICATION) return;
  throw new HowdahError(
    "illegalArgument",
    `Invalid replication ${replication}. Give a number from 1 to ${MAX_REPLICATION}.`,
  );
}

export function checkLayout({ blockSize, replication }: Layout): void {
  checkReplication(replication);
  if (blockSize > 0 && blockSize % BLOCK_SIZE_STEP === 0) return;
  throw new HowdahError(
    "illegalArgument",
    `Invalid block size ${blockSize}. Give a multiple of ${BLOCK_SIZE_STEP}, such as 134217728.`,
  );
}

export function checkBlockCount(length: number, { blockSize }: Layout): void {
  if (length <= MAX_BLOCKS_PER_FILE * blockSize) return;
  throw new HowdahError(
    "io",
    `A file may have ${MAX_BLOCKS_PER_FILE} blocks. Choose a block size above ${blockSize}.`,
  );
}

export function checkAccountName(name: string | undefined): void {
  if (name === undefined || /^[^\p{Cc}/:]{1,255}$/u.test(name)) return;
  throw new HowdahError(
    "illegalArgument",
    `${JSON.stringify(name)} is not a valid user or group name.`,
  );
}
