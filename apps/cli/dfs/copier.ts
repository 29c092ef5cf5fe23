import { isErrorKind } from "../../../shared/errors.ts";
import { baseName, isWithin } from "../../../shared/paths.ts";
import { parseCount, type Arguments } from "./command.ts";
import type { Move } from "./destination.ts";
import { download } from "./download.ts";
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
import { CHANGES_AT_ONCE, type Shell } from "./shell.ts";

/** Copies files and folders between any two file systems. */
export class Copier {
  readonly #shell: Shell;
  readonly #args: Arguments;
  readonly #meter: Meter;

  constructor(shell: Shell, args: Arguments, meter: Meter) {
    this.#shell = shell;
    this.#args = args;
    this.#meter = meter;
  }

  async copy(moves: readonly Move[]): Promise<void> {
    const folders: Move[] = [];
    const files = this.#files(moves, folders);
    const work = async (): Promise<void> => {
      for await (const move of files) await this.#shell.attempt(() => this.#copyFile(move));
    };
    const length = parseCount(this.#args.value("t") ?? String(CHANGES_AT_ONCE), "thread count", 1);
    await Promise.all(Array.from({ length }, work));
    for (const move of folders.reverse()) await this.#shell.attempt(() => this.#preserve(move));
  }

  /** Makes each folder on the way, and adds it to `folders`. */
  async *#files(moves: readonly Move[], folders: Move[]): AsyncGenerator<Move> {
    const taken = new Set<string>();
    for (const move of moves) {
      let children: Move[] = [];
      if (isFolder(move.source)) {
        await this.#shell.attempt(async () => {
          children = await this.#enter(move);
          folders.push(move);
        });
        yield* this.#files(children, folders);
      } else if (taken.has(move.target.path)) {
        // Copied side by side, two files of one name would race, and either might be lost.
        this.#shell.fail(pathError(move.target, FILE_EXISTS));
      } else {
        taken.add(move.target.path);
        yield move;
      }
    }
  }

  async #enter(move: Move): Promise<Move[]> {
    const { source, target } = refuseOverlap(move);
    const children = await childrenOf(source);
    await target.fs.mkdirs(target.path).catch((error: unknown) => {
      throw isErrorKind(error, "alreadyExists") ? pathError(target, NOT_A_DIRECTORY) : error;
    });
    return children.map((child) => ({
      source: child,
      target: childPlace(target, baseName(child.path)),
    }));
  }

  async #copyFile(move: Move): Promise<void> {
    const { source, target } = refuseOverlap(move);
    const overwrite = this.#args.has("f");
    try {
      if (target.fs === LOCAL.fs && source.fs !== LOCAL.fs && !this.#args.has("ignoreCrc")) {
        await download(source, target, overwrite, this.#meter);
      } else {
        const options = { overwrite, ...this.#shell.layout() };
        const content = await source.fs.open(source.path);
        await target.fs
          .create(target.path, this.#meter(content), options)
          .finally(() => content.destroy());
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
