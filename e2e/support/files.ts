import { mkdirSync, writeFileSync } from "node:fs";
import { userInfo } from "node:os";
import path from "node:path";
import { encodePath, resolvePath } from "../../shared/paths.ts";
import type { TestServer } from "./howdah.ts";

export const HOME = `/user/${userInfo().username}`;

type Contents = Record<string, string | Uint8Array>;

/** A server's files, reached beside the page that is being tested. Paths may start from home. */
export class StoredFiles {
  readonly #server: TestServer;

  constructor(server: TestServer) {
    this.#server = server;
  }

  async #call(method: string, file: string, query: string, body?: string | Uint8Array) {
    const url = `/webhdfs/v1${encodePath(resolvePath(HOME, file))}?data=true&op=${query}`;
    const headers = { "Content-Type": "application/octet-stream" };
    const response = await this.#server.fetch(url, { method, headers, body });
    if (!response.ok) throw new Error(await response.text());
    return response;
  }

  #json(file: string, operation: string) {
    return this.#server.json(`/webhdfs/v1${encodePath(resolvePath(HOME, file))}?op=${operation}`);
  }

  /** A path that ends in a slash makes a folder. */
  async put(contents: Contents, options = "") {
    await Promise.all(
      Object.entries(contents).map(([file, content]) =>
        this.#call(
          "PUT",
          file,
          file.endsWith("/") ? "MKDIRS" : `CREATE&overwrite=true${options}`,
          content,
        ),
      ),
    );
  }

  async bytes(file: string) {
    return Buffer.from(await (await this.#call("GET", file, "OPEN")).arrayBuffer());
  }

  async text(file: string) {
    return (await this.bytes(file)).toString();
  }

  async status(file: string) {
    return (await this.#json(file, "GETFILESTATUS")).FileStatus;
  }

  async names(folder: string): Promise<string[]> {
    const { FileStatuses } = await this.#json(folder, "LISTSTATUS");
    return FileStatuses.FileStatus.map(({ pathSuffix }: { pathSuffix: string }) => pathSuffix);
  }
}

/** Writes files on this machine's disk, and gives the paths of the topmost ones, to drop. */
export function writeLocal(folder: string, contents: Contents): string[] {
  for (const [name, content] of Object.entries(contents)) {
    const file = path.join(folder, name);
    mkdirSync(name.endsWith("/") ? file : path.dirname(file), { recursive: true });
    if (!name.endsWith("/")) writeFileSync(file, content);
  }
  return [...new Set(Object.keys(contents).map((name) => path.join(folder, name.split("/")[0])))];
}
