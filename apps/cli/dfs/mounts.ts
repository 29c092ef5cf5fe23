import { userInfo } from "node:os";
import type { FileSystem } from "../../../server/fs/file-system.ts";
import { LocalFileSystem } from "../../../server/fs/local/local-file-system.ts";
import { WebHdfsFileSystem } from "../../../server/fs/webhdfs/webhdfs-file-system.ts";
import { CLUSTER_PREFIX } from "../../../shared/cluster.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { parsePathUri } from "../../../shared/paths.ts";
import { requestJson } from "../../client/api.ts";
import { findServer, isSameServer, type Connection } from "../../client/connection.ts";

export interface Mount {
  readonly fs: FileSystem;
  /** What goes before a path to make it a URI. */
  readonly uri: string;
  /** Set if this is Howdah's own store. */
  readonly server?: Connection;
}

export const LOCAL: Mount = { fs: new LocalFileSystem(), uri: "file://" };

/** Finds the file system that a URI names. A server is looked for only when a path needs one. */
export class Mounts {
  readonly #defaultUri: string;
  readonly #data: string | undefined;
  readonly #remotes = new Map<string, Mount>();

  constructor(defaultUri = "", data?: string) {
    this.#defaultUri = defaultUri === "local" ? "file:///" : defaultUri;
    this.#data = data;
  }

  async for(typed: string): Promise<Mount> {
    const own = parsePathUri(typed);
    const { scheme, authority } = own.scheme ? own : parsePathUri(this.#defaultUri);
    if (scheme === "file") return LOCAL;
    if (scheme === "hdfs") return this.#hdfs(authority);
    if (!own.scheme && (this.#defaultUri === "" || /^https?$/.test(scheme)))
      return this.#remote(this.#howdah(), true);
    if (!/^s?webhdfs$/.test(scheme) || !URL.canParse(`http://${authority}`)) {
      const uri = own.scheme ? typed : this.#defaultUri;
      throw new HowdahError(
        "unsupported",
        `No FileSystem for ${uri}. Use hdfs://, webhdfs://HOST:PORT or file://.`,
      );
    }
    const url = `${scheme === "webhdfs" ? "http" : "https"}://${authority}`;
    const howdah = this.#howdahAt(url);
    return this.#remote(
      howdah ?? { url, user: process.env.HADOOP_USER_NAME || userInfo().username },
      !!howdah,
    );
  }

  /** With no cluster attached, the host is a tutorial's, so it is passed over. */
  async #hdfs(authority: string): Promise<Mount> {
    const howdah = this.#howdah();
    const { cluster } =
      authority === new URL(howdah.url).host
        ? {}
        : await requestJson<{ cluster?: string }>(howdah, "/api/cluster/locate", {
            query: { uri: `hdfs://${authority}/` },
          });
    if (!cluster) return this.#remote(howdah, true);
    return this.#remote({ ...howdah, url: howdah.url + CLUSTER_PREFIX }, false, cluster);
  }

  #howdah(): Connection {
    return findServer({
      data: this.#data,
      url: /^https?:/.test(this.#defaultUri) ? this.#defaultUri : undefined,
    });
  }

  /** The token goes to no other server than its own. */
  #howdahAt(url: string): Connection | undefined {
    try {
      const howdah = this.#howdah();
      return isSameServer(url, howdah.url) ? howdah : undefined;
    } catch {
      return undefined;
    }
  }

  #remote(connection: Connection, isHowdah: boolean, uri?: string): Mount {
    const mount = this.#remotes.get(connection.url) ?? {
      fs: new WebHdfsFileSystem(connection),
      uri: uri ?? `${isHowdah ? "hdfs" : "webhdfs"}://${new URL(connection.url).host}`,
      server: isHowdah ? connection : undefined,
    };
    this.#remotes.set(connection.url, mount);
    return mount;
  }
}
