import { parseSize } from "../../../shared/parse-size.ts";
import type { BlockReport } from "../../../shared/storage-api.ts";
import type { Browsable } from "../../fs/browsable.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import type { Connection } from "../connection.ts";
import { HdfsBrowser, newListings } from "./hdfs-browser.ts";
import { HdfsTrash } from "./hdfs-trash.ts";
import { HdfsUploads } from "./hdfs-uploads.ts";

/** A cluster's HDFS, as the routes of the embedded store take it. */
export class ClusterFiles implements Browsable {
  readonly uploads: HdfsUploads;
  readonly defaults: Browsable["defaults"];
  readonly #connection: Connection;
  readonly #listings = newListings();

  constructor(connection: Connection) {
    const { site } = connection.config;
    this.#connection = connection;
    this.uploads = new HdfsUploads((user) => connection.fileSystem(user));
    this.defaults = {
      blockSize: parseSize(site.get("dfs.blocksize") ?? "128m"),
      replication: Number(site.get("dfs.replication") ?? 3),
    };
  }

  fileSystem(user: string): FileSystem {
    return this.#connection.fileSystem(user);
  }

  browser(user: string): HdfsBrowser {
    return new HdfsBrowser(this.fileSystem(user), user, this.#listings);
  }

  trash(user: string): HdfsTrash {
    const minutes = Number(this.#connection.config.site.get("fs.trash.interval") ?? 0);
    return new HdfsTrash(this.fileSystem(user), minutes * 60_000);
  }

  async blocks(user: string, path: string): Promise<BlockReport[]> {
    const blocks = await this.fileSystem(user).blockLocations(path);
    return blocks.map(({ offset, length, hosts, corrupt }, index) => ({
      name: `Block ${index}`,
      offset,
      length,
      replicas: hosts.map((volume) => ({ volume, state: corrupt ? "corrupt" : "good" })),
    }));
  }
}
