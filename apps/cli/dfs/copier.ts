import { inLanes } from "../../../server/fs/concurrency.ts";
import { COPIES_AT_ONCE, copyFile } from "../../../server/fs/copy.ts";
import { isErrorKind } from "../../../shared/errors.ts";
import { baseName, isWithin } from "../../../shared/paths.ts";
import { parseCount, type Arguments } from "./command.ts";
import type { Move } from "./destination.ts";
import {
  childPlace,
  childrenOf,
  FILE_EXISTS,
  isFolder,
  NOT_A_DIRECTORY,
  pathError,
} from "./item.ts";
import { LOCAL } from "./mounts.ts";
import type { Meter } from "./progress.ts";
import type { Shell } from "./shell.ts";

/** Copies files and folders between any two file systems. */
export class Copier {
  readonly #shell: Shell;
  readonly #args: Arguments;
  readonly #meter: Meter;
  readonly #folders: Move[] = [];
  readonly #taken = new Set<string>();
  #downloads: Promise<typeof import("./download.ts")> | undefined;

  constructor(shell: Shell, args: Arguments, meter: Meter) {
    this.#shell = shell;
    this.#args = args;
    this.#meter = meter;
  }

  async copy(moves: readonly Move[]): Promise<void> {
    const lanes = parseCount(this.#args.value("t") ?? String(COPIES_AT_ONCE), "thread count", 1);
    await inLanes(moves, lanes, (move) =>
      this.#shell.attempt<Move[] | void>(() =>
        isFolder(move.source) ? this.#enter(move) : this.#copyFile(move),
      ),
    );
    // Each after all that it holds, which would change its time or be locked out by its mode.
    for (const move of this.#folders.reverse()) {
      await this.#shell.attempt(() => this.#preserve(move));
    }
  }

  async #enter(move: Move): Promise<Move[]> {
    const { source, target } = refuseOverlap(move);
    const children = await childrenOf(source);
    await target.fs.mkdirs(target.path).catch((error: unknown) => {
      throw isErrorKind(error, "alreadyExists") ? pathError(target, NOT_A_DIRECTORY) : error;
    });
    this.#folders.push(move);
    return children.map((child) => ({
      source: child,
      target: childPlace(target, baseName(child.path)),
    }));
  }

  async #copyFile(move: Move): Promise<void> {
    const { source, target } = refuseOverlap(move);
    // Copied side by side, two files of one name would race, and either might be lost.
    if (this.#taken.has(target.path)) throw pathError(target, FILE_EXISTS);
    this.#taken.add(target.path);
    const overwrite = this.#args.has("f");
    try {
      if (target.fs === LOCAL.fs && source.fs !== LOCAL.fs && !this.#args.has("ignoreCrc")) {
        const { download } = await (this.#downloads ??= import("./download.ts"));
        await download(source, target, overwrite, this.#meter);
      } else {
        const options = {
          overwrite,
          expectedLength: source.status.length,
          ...this.#shell.layout(),
        };
        await copyFile(source, target, options, this.#meter);
      }
    } catch (error) {
      throw isErrorKind(error, "alreadyExists") ? pathError(target, FILE_EXISTS) : error;
    }
    await this.#preserve(move);
  }

  /** Owners are carried over only within one file system, as accounts differ between two. */
  async #preserve({ source, target: { fs, path } }: Move): Promise<void> {
    if (!this.#args.has("p")) return;
    const { permission, owner, group } = source.status;
    await fs.setTimes(path, source.status);
    await fs.setPermission(path, permission);
    if (fs !== source.fs) return;
    const now = await fs.status(path);
    if (now.owner !== owner || now.group !== group) await fs.setOwner(path, { owner, group });
  }
}

function refuseOverlap(move: Move): Move {
  const { source, target } = move;
  if (source.fs !== target.fs || !isWithin(target.path, source.path)) return move;
  const problem = target.path === source.path ? "are identical" : "is a subdirectory of itself";
  throw pathError({ shown: `${source.shown}' to \`${target.shown}` }, problem);
}
