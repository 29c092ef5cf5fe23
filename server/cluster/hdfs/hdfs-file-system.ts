import { randomUUID } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { HowdahError } from "../../../shared/errors.ts";
import { encodePath, joinPath, parentPath } from "../../../shared/paths.ts";
import { alreadyExists } from "../../fs/errors.ts";
import type { CreateOptions, FileContent } from "../../fs/file-system.ts";
import { statusIfExists } from "../../fs/walk.ts";
import type { Params, Requests } from "../../fs/webhdfs/endpoint.ts";
import { WebHdfsFileSystem } from "../../fs/webhdfs/webhdfs-file-system.ts";
import type { Call, Service } from "../rest/service.ts";

const TRUNCATE_MILLIS = 15_000;

/** A cluster's HDFS, through whichever NameNode is active. */
export class HdfsFileSystem extends WebHdfsFileSystem {
  constructor(nameNodes: Service, user: string) {
    super(requestsTo(nameNodes, user));
  }

  /** HDFS shows a file as it grows and keeps a broken one, so this writes under another name first. */
  override async create(
    path: string,
    content: FileContent,
    options: CreateOptions = {},
  ): Promise<void> {
    const draft = await this.startDraft(path, content, options);
    await this.finishDraft(draft, path, options.overwrite ?? false);
  }

  /** HDFS finishes a cut inside a block later, and asking again tells when it has. */
  override async truncate(path: string, length: number): Promise<boolean> {
    for (const deadline = Date.now() + TRUNCATE_MILLIS; Date.now() < deadline; await delay(200)) {
      if (await super.truncate(path, length)) return true;
    }
    return false;
  }

  /** For a file that nothing looks at before it is whole. */
  createInPlace(path: string, content: FileContent, options?: CreateOptions): Promise<void> {
    return super.create(path, content, options);
  }

  /** Gives the path of a file beside `path` that jobs skip. */
  async startDraft(path: string, content: FileContent, options: CreateOptions): Promise<string> {
    const existing = await statusIfExists(this, path);
    if (existing && (!options.overwrite || existing.type !== "FILE")) throw alreadyExists(path);
    // A rename would replace a file that the user may not write.
    if (existing) await this.checkAccess(path, "-w-");
    const draft = joinPath(parentPath(path), `._COPYING_${randomUUID()}`);
    await this.#orDiscard(draft, path, super.create(draft, content, options));
    return draft;
  }

  finishDraft(draft: string, path: string, overwrite: boolean): Promise<void> {
    return this.#orDiscard(draft, path, this.move(draft, path, { overwrite }));
  }

  async #orDiscard(draft: string, path: string, step: Promise<void>): Promise<void> {
    try {
      await step;
    } catch (error) {
      await this.delete(draft).catch(() => {});
      if (error instanceof HowdahError) error.message = error.message.replaceAll(draft, path);
      throw error;
    }
  }
}

function requestsTo(nameNodes: Service, user: string): Requests {
  const call = (method: string, op: string, path: string, params?: Params): Call => ({
    method,
    user,
    path: `/webhdfs/v1${encodePath(joinPath(path))}`,
    params: { op, ...params },
  });
  return {
    json: (...args) => nameNodes.json(call(...args)),
    async transfer(method, op, path, params, body) {
      const first = await nameNodes.request(call(method, op, path, params));
      // HttpFS answers a read itself.
      if (first.statusCode === 200 && method === "GET") return first;
      const headers = { "Content-Type": "application/octet-stream", "X-XSRF-HEADER": "howdah" };
      return nameNodes.follow(first, "DataNode", { method, headers, body });
    },
  };
}
