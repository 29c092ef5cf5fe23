import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { Database } from "../../db/database.ts";
import type { FileSystem } from "../file-system.ts";
import { Store } from "./store.ts";

/** A store in a folder of its own, whose superuser is "root". */
export class TestStore {
  readonly folder: string = mkdtempSync(path.join(tmpdir(), "howdah-test-"));
  /** Failures in background work. */
  readonly errors: unknown[] = [];
  store!: Store;
  #database!: Database;

  constructor(...volumes: string[]) {
    this.#open(volumes);
  }

  get fs(): FileSystem {
    return this.store.fileSystem("root");
  }

  async read(file: string): Promise<Buffer> {
    return buffer(await this.fs.open(file));
  }

  /** Every block file on disk, once background work is done. */
  async replicas(): Promise<string[]> {
    await this.store.settled();
    return readdirSync(this.folder, { recursive: true, encoding: "utf8" })
      .filter((name) => /blk_\d+$/.test(name))
      .sort()
      .map((name) => path.join(this.folder, name));
  }

  async restart(...volumes: string[]): Promise<void> {
    await this.#close();
    this.#open(volumes);
    await this.store.settled();
  }

  async remove(): Promise<void> {
    await this.#close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  #open(names: string[]): void {
    this.#database = new Database(path.join(this.folder, "howdah.db"));
    this.store = new Store({
      database: this.#database,
      folder: this.folder,
      volumes: names.length > 0 ? names.map((name) => path.resolve(this.folder, name)) : undefined,
      superuser: "root",
      onError: (error) => this.errors.push(error),
    });
  }

  async #close(): Promise<void> {
    await this.store.close();
    this.#database.close();
  }
}

export function flipByte(file: string, offset: number): void {
  const bytes = readFileSync(file);
  bytes[offset] ^= 0xff;
  writeFileSync(file, bytes);
}
