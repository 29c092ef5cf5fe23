import { setMaxListeners } from "node:events";
import { userInfo } from "node:os";
import type { ClusterInfo } from "../../shared/cluster.ts";
import { HowdahError } from "../../shared/errors.ts";
import { parsePathUri } from "../../shared/paths.ts";
import { parseConfXml } from "../formats/conf-xml.ts";
import { HdfsFileSystem } from "./hdfs/hdfs-file-system.ts";
import { ResourceManager } from "./rest/resource-manager.ts";
import { Service } from "./rest/service.ts";
import type { ClusterConfig } from "./site/cluster-config.ts";
import { SiteConf } from "./site/site-conf.ts";

/** The way to one cluster's services. Making it sends nothing. */
export class Connection {
  readonly config: ClusterConfig;
  readonly info: ClusterInfo;
  readonly nameNodes: Service;
  readonly resourceManagers: Service;
  readonly historyServer: Service;
  readonly #owner: string = userInfo().username;
  readonly #closed = new AbortController();
  #site: SiteConf | undefined;

  constructor(config: ClusterConfig) {
    const { ca, tokens, info } = config;
    const { signal } = this.#closed;
    setMaxListeners(0, signal);
    this.config = config;
    this.info = info;
    this.nameNodes = new Service({
      name: "NameNode",
      urls: config.nameNodes,
      ca,
      signal,
      token: tokens.hdfs,
    });
    this.resourceManagers = new Service({
      name: "ResourceManager",
      urls: config.resourceManagers,
      ca,
      signal,
      token: tokens.yarn,
    });
    this.historyServer = new Service({
      name: "JobHistory",
      urls: [config.historyServer],
      ca,
      signal,
    });
    if (info.confFolder) this.#site = config.site;
  }

  close(): void {
    this.#closed.abort(new HowdahError("io", "The server is stopping."));
  }

  /** The server's own account stands for the cluster user that it was started with. */
  userFor(user: string = this.#owner): string {
    return user === this.#owner ? this.info.user : user;
  }

  fileSystem(user?: string): HdfsFileSystem {
    return new HdfsFileSystem(this.nameNodes, this.userFor(user));
  }

  yarn(user?: string): ResourceManager {
    return new ResourceManager(this.resourceManagers, this.userFor(user));
  }

  /** With no site files at hand, the cluster says what is in its own. */
  async site(): Promise<SiteConf> {
    if (this.#site) return this.#site;
    const call = { path: "/conf", user: this.info.user };
    const read = (service: Service): Promise<string> =>
      service.text({ ...call, accept: "text/xml" });
    const pages = await Promise.all([
      read(this.nameNodes),
      read(this.resourceManagers),
      read(this.historyServer).catch(() => "<configuration/>"),
    ]);
    const settings = pages
      .flatMap((page) => parseConfXml(Buffer.from(page), "the cluster's /conf page"))
      .filter(({ name, source }) => source?.endsWith("-site.xml") || name === "fs.defaultFS");
    this.#site = new SiteConf(settings, this.info.user);
    return this.#site;
  }

  /** The plain path, for a plain path or a URI of this cluster. Nothing for any other. */
  async pathOf(text: string): Promise<string | undefined> {
    const { scheme, authority, path } = parsePathUri(text);
    if (scheme === "") return text;
    const names = (uri = ""): boolean =>
      withPort(parsePathUri(uri).authority) === withPort(authority);
    const isHere =
      !authority || names(this.info.uri) || names((await this.site()).get("fs.defaultFS"));
    return scheme === "hdfs" && isHere ? path : undefined;
  }

  async requirePath(text: string): Promise<string> {
    const path = await this.pathOf(text);
    if (path !== undefined) return path;
    throw new HowdahError(
      "invalidInput",
      `${text} is not on ${this.info.uri}, the cluster that this server is attached to. Check the URI, or copy the files there.`,
    );
  }
}

function withPort(authority: string): string {
  return (/:\d+$/.test(authority) ? authority : `${authority}:8020`).toLowerCase();
}
