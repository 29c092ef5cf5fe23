import type { UseQueryOptions } from "@tanstack/react-query";
import { HowdahError } from "../../../shared/errors.ts";
import { fromErrorResponse } from "../../../shared/remote-exception.ts";
import { serverUrl } from "./server-url.ts";
import { Store, useStore } from "./store.ts";

export type QueryParams = Readonly<
  Record<string, string | number | boolean | readonly string[] | undefined>
>;

const needsToken = new Store(false);

/** Whether the server has turned this browser away. */
export function useNeedsToken(): boolean {
  return useStore(needsToken);
}

/** `fetch`, with every failure as a HowdahError. */
export async function request(url: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(serverUrl(url), init).catch((error: unknown) => {
    init?.signal?.throwIfAborted();
    const message = "Howdah's server cannot be reached. Check that it is running, then try again.";
    throw new HowdahError("io", message, { cause: error });
  });
  if (response.ok) return response;
  if (response.status === 401) needsToken.set(true);
  throw fromErrorResponse(response.status, await response.text());
}

export async function getJson<Result>(url: string, signal?: AbortSignal): Promise<Result> {
  const response = await request(url, { signal, headers: { Accept: "application/json" } });
  return (await response.json()) as Result;
}

export async function sendJson<Result = void>(
  method: "POST" | "PUT" | "PATCH" | "DELETE",
  url: string,
  body?: unknown,
  signal?: AbortSignal,
): Promise<Result> {
  const headers = { "Content-Type": "application/json", Accept: "application/json" };
  const response = await request(url, { method, headers, body: JSON.stringify(body), signal });
  const text = await response.text();
  return (text ? JSON.parse(text) : undefined) as Result;
}

/** Leaves out what is undefined, and repeats the name for each item of a list. */
export function withQuery(url: string, params: QueryParams = {}): string {
  const pairs = Object.entries(params).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => [name, String(each)]),
  );
  // A slash is legal in a query, and paths read better with it.
  const query = new URLSearchParams(pairs).toString().replaceAll("%2F", "/");
  return query ? `${url}?${query}` : url;
}

/** A query for the JSON at `url`. Its key is `scope`, by which it can be outdated, and the URL. */
export function jsonQuery<Result>(url: string, ...scope: unknown[]): UseQueryOptions<Result> {
  return { queryKey: [...scope, url], queryFn: ({ signal }) => getJson(url, signal) };
}
