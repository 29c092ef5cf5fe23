import assert from "node:assert/strict";
import { Howdah } from "../../apps/client/howdah.ts";
import type { FileSystem } from "../../server/fs/file-system.ts";
import { statusIfExists } from "../../server/fs/walk.ts";
import type { PathOutcome, TrashListing } from "../../shared/storage-api.ts";
import type { TestServer } from "../support/howdah.ts";
import { readText } from "../support/jobs.ts";
import type { Actor } from "./actor.ts";

const FOLDER = "/kept/folder";
const NAMES = ["a", "b", "c"];

/** Moves a folder to the trash and back. It must always be whole, in one of the two places. */
export class Trasher implements Actor {
  acknowledged = 0;
  readonly #server: TestServer;
  readonly #fs: FileSystem;
  #place = FOLDER;

  constructor(server: TestServer) {
    this.#server = server;
    this.#fs = new Howdah(server).fs;
  }

  async prepare(): Promise<void> {
    for (const name of NAMES) await this.#fs.create(`${FOLDER}/${name}`, Buffer.from(name));
  }

  async act(): Promise<void> {
    const route = this.#place === FOLDER ? "/api/trash" : "/api/trash/restore";
    const [outcome]: PathOutcome[] = await this.#server.json(route, {
      body: { paths: [this.#place] },
    });
    assert(outcome.to, outcome.error);
    this.#place = outcome.to;
    this.acknowledged += 1;
  }

  async verify(): Promise<void> {
    const { items }: TrashListing = await this.#server.json("/api/trash?limit=1000");
    const places = items.filter((item) => item.originalPath === FOLDER).map((item) => item.path);
    if (await statusIfExists(this.#fs, FOLDER)) places.push(FOLDER);
    assert.equal(places.length, 1, `The folder is in ${places.length} places`);
    [this.#place] = places;
    for (const name of NAMES)
      assert.equal(await readText(this.#fs, `${this.#place}/${name}`), name);
  }
}
