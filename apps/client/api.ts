import type { IncomingMessage } from "node:http";
import { readJson, send } from "../../server/fs/webhdfs/http.ts";
import type { Connection } from "./connection.ts";

export interface ApiOptions {
  /** GET, or POST if there is a body. */
  readonly method?: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  /** Bytes go as they are, and anything else as JSON. */
  readonly body?: unknown;
  readonly contentType?: string;
  readonly signal?: AbortSignal;
}

/** A request to `/api` or `/ws` as the connection's user. Errors come back as HowdahErrors. */
function request(
  connection: Connection,
  path: string,
  options: ApiOptions = {},
): Promise<IncomingMessage> {
  const { body, method = body === undefined ? "GET" : "POST", query, signal } = options;
  const url = new URL(connection.url + path);
  for (const [name, value] of Object.entries({ "user.name": connection.user, ...query })) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const isJson = body !== undefined && !(body instanceof Uint8Array);
  const headers = {
    ...(connection.token && { Authorization: `Bearer ${connection.token}` }),
    ...(isJson && { "Content-Type": "application/json" }),
    ...(options.contentType && { "Content-Type": options.contentType }),
  };
  return send(url, {
    method,
    headers,
    signal,
    body: isJson ? Buffer.from(JSON.stringify(body)) : body,
  });
}

export async function requestJson<Value>(
  connection: Connection,
  path: string,
  options?: ApiOptions,
): Promise<Value> {
  return readJson(await request(connection, path, options));
}
