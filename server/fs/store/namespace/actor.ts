import { HowdahError } from "../../../../shared/errors.ts";
import { formatPermission, STICKY_BIT } from "../../../../shared/permissions.ts";
import type { Ownership } from "../../file-system.ts";
import { toStatus, type Entry, type Inode } from "./inode.ts";

export const READ = 4;
export const WRITE = 2;
export const EXECUTE = 1;

const ACCESS_NAMES = [
  "NONE",
  "EXECUTE",
  "WRITE",
  "WRITE_EXECUTE",
  "READ",
  "READ_EXECUTE",
  "READ_WRITE",
  "ALL",
];

/** The acting user, and HDFS's permission checks. A user is in one group: that of the same name. */
export class Actor {
  readonly name: string;
  readonly isSuperuser: boolean;

  constructor(name: string, isSuperuser: boolean) {
    this.name = name;
    this.isSuperuser = isSuperuser;
  }

  get home(): string {
    return `/user/${this.name}`;
  }

  may(access: number, { owner, group, mode }: Inode): boolean {
    const shift = owner === this.name ? 6 : group === this.name ? 3 : 0;
    return this.isSuperuser || ((mode >> shift) & access) === access;
  }

  check(access: number, entry: Entry): void {
    if (this.may(access, entry.inode)) return;
    throw denied(
      `Permission denied: user=${this.name}, access=${ACCESS_NAMES[access]}, inode=${describe(entry)}`,
    );
  }

  checkOwner({ path, inode }: Entry): void {
    if (this.#owns(inode)) return;
    throw denied(`Permission denied. user=${this.name} is not the owner of inode=${path}`);
  }

  checkRemoval(entry: Entry, folder: Entry): void {
    this.check(WRITE, folder);
    this.checkStickyBit(entry, folder);
  }

  checkStickyBit(entry: Entry, folder: Entry): void {
    if (!(folder.inode.mode & STICKY_BIT) || this.#owns(folder.inode) || this.#owns(entry.inode))
      return;
    throw denied(
      `Permission denied by sticky bit: user=${this.name}, path=${describe(entry)}, parent=${describe(folder)}`,
    );
  }

  checkHandover(entry: Entry, { owner = this.name, group = this.name }: Ownership): void {
    this.checkOwner(entry);
    if (this.isSuperuser) return;
    if (owner !== this.name) {
      throw denied(`User ${this.name} is not a super user (non-super user cannot change owner).`);
    }
    if (group !== this.name) throw denied(`User ${this.name} does not belong to ${group}`);
  }

  #owns(inode: Inode): boolean {
    return this.isSuperuser || inode.owner === this.name;
  }
}

function describe(entry: Entry): string {
  return `"${entry.path}":${entry.inode.owner}:${entry.inode.group}:${formatPermission(toStatus(entry))}`;
}

function denied(message: string): HowdahError {
  return new HowdahError("accessDenied", message);
}
