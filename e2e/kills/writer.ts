import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import type { FileSystem } from "../../server/fs/file-system.ts";
import { WebHdfsFileSystem } from "../../server/fs/webhdfs/webhdfs-file-system.ts";
import { baseName } from "../../shared/paths.ts";
import type { TestServer } from "../support/howdah.ts";
import { tusUpload } from "../support/uploads.ts";
import type { Actor, Random } from "./actor.ts";

const NAMES = ["a", "b", "c", "西"];

type Files = ReadonlyMap<string, Buffer>;

/** Changes the files in one folder, one at a time, and knows what must be there after a kill. */
export class Writer implements Actor {
  acknowledged = 0;
  readonly #server: TestServer;
  readonly #fs: FileSystem;
  readonly #folder: string;
  readonly #random: Random;
  #files: Files = new Map();
  /** What the files are if the change in flight got through. */
  #pending: Files = new Map();

  constructor(server: TestServer, folder: string, random: Random) {
    this.#server = server;
    this.#fs = new WebHdfsFileSystem(server);
    this.#folder = folder;
    this.#random = random;
  }

  async act(): Promise<void> {
    await this.#change(this.#fs);
    this.#files = this.#pending;
    this.acknowledged += 1;
  }

  async verify(): Promise<void> {
    const fs = this.#fs;
    await fs.mkdirs(this.#folder);
    const found = new Map<string, Buffer>();
    for (const file of await fs.list(this.#folder))
      found.set(baseName(file.path), await buffer(await fs.open(file.path)));
    const matches = (files: Files) =>
      files.size === found.size &&
      [...files].every(([name, bytes]) => found.get(name)?.equals(bytes));
    assert(
      matches(this.#files) || matches(this.#pending),
      `${this.#folder} lost a change, or shows half of one`,
    );
    this.#files = found;
  }

  #change(fs: FileSystem): Promise<unknown> {
    const random = this.#random;
    const [name, other] = [0, 1].map(() => NAMES[random(NAMES.length)]);
    const file = `${this.#folder}/${name}`;
    const bytes = Buffer.alloc(random(2 ** (1 + random(21))), `${random(1e9)},`);
    const files = new Map(this.#files);
    const old = files.get(name);
    this.#pending = files;
    const choice = old ? random(8) : 0;
    if (!old || choice < 2) {
      files.set(name, bytes);
      if (random(2) === 0) return tusUpload(this.#server, file, bytes, !!old);
      return fs.create(file, bytes, { overwrite: !!old, blockSize: 2 ** 19 });
    }
    if (choice < 5) {
      files.set(name, Buffer.concat([old, bytes]));
      return fs.append(file, bytes);
    }
    if (choice < 6) {
      files.set(name, old.subarray(0, random(old.length + 1)));
      return fs.truncate(file, files.get(name)!.length);
    }
    files.delete(name);
    if (other === name) return fs.delete(file);
    files.set(other, old);
    return fs.move(file, `${this.#folder}/${other}`, { overwrite: true });
  }
}
