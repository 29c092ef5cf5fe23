import type { IncomingMessage } from "node:http";
import { HowdahError } from "../../../shared/errors.ts";
import { encodePath, joinPath } from "../../../shared/paths.ts";
import type { FileContent } from "../file-system.ts";
import { readJson, send } from "./http.ts";

export interface WebHdfsAddress {
  /** Howdah's or a NameNode's, such as `http://127.0.0.1:9870`. */
  readonly url: string;
  readonly user?: string;
  /** Howdah's token. It goes to that address alone. */
  readonly token?: string;
}

export type Params = Readonly<Record<string, string | number | boolean | undefined>>;

export type Requests = Pick<Endpoint, "json" | "transfer">;

/** WebHDFS's requests, in one step or two. */
export class Endpoint {
  readonly #address: WebHdfsAddress;

  constructor(address: WebHdfsAddress) {
    this.#address = address;
  }

  async json<Value = void>(
    method: string,
    op: string,
    path: string,
    params: Params = {},
  ): Promise<Value> {
    return readJson(await this.#send(method, this.#url(op, path, params)));
  }

  /** An operation that a NameNode hands on to a DataNode. */
  async transfer(
    method: string,
    op: string,
    path: string,
    params: Params = {},
    body?: FileContent,
  ): Promise<IncomingMessage> {
    // Only Howdah takes this kind of token, and it needs no first step.
    if (this.#address.token)
      return this.#send(method, this.#url(op, path, { ...params, data: true }), body);
    const url = this.#url(op, path, params);
    const first = await this.#send(method, url);
    const { location } = first.headers;
    if (first.statusCode === 200 && method === "GET") return first;
    first.resume();
    if (first.statusCode !== 307 || !location) {
      throw new HowdahError(
        "io",
        `${url.origin} did not redirect ${op}. Check that it serves WebHDFS.`,
      );
    }
    return this.#send(method, new URL(location, url), body);
  }

  #url(op: string, path: string, params: Params): URL {
    const url = new URL(`${this.#address.url}/webhdfs/v1${encodePath(joinPath(path))}`);
    for (const [name, value] of Object.entries({
      op,
      "user.name": this.#address.user,
      ...params,
    })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return url;
  }

  #send(method: string, url: URL, body?: FileContent): Promise<IncomingMessage> {
    const { token } = this.#address;
    const headers = {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/octet-stream" }),
    };
    return send(url, { method, headers, body });
  }
}
