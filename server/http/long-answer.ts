import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import type { Response } from "express";
import { paced } from "../jobs/paced.ts";
import { isLoopback } from "./access.ts";

// An answer that holds a long list is made and sent in pieces, as fast as its client takes them.

const ITEMS_IN_PIECE = 500;

/** `frame` is the whole answer, with the list that it ends in left empty. */
export function sendList<Item>(
  response: Response,
  frame: object,
  items: Iterable<Item>,
  toJson: (item: Item) => unknown = (item) => item,
): Promise<void> {
  const runs = runsOf(items, (some) => JSON.stringify(some.map(toJson)).slice(1, -1));
  return sendPieces(response, "json", jsonAround(frame, runs));
}

export function sendPieces(
  response: Response,
  type: "json" | "xml",
  pieces: Iterable<string>,
): Promise<void> {
  const { req: request } = response;
  response.type(type).vary("Accept-Encoding");
  // On this machine, compressing would take longer than sending.
  if (isLoopback(request.hostname) || !request.acceptsEncodings("gzip")) {
    return pipeline(paced(pieces), response);
  }
  response.set("Content-Encoding", "gzip");
  return pipeline(paced(pieces), createGzip({ level: 1 }), response);
}

/** `frame` as JSON, with `runs` in its last list, which is empty. A run is items with commas between. */
export function* jsonAround(frame: object, runs: Iterable<string>): Generator<string> {
  const text = JSON.stringify(frame);
  const inside = text.lastIndexOf("[]") + 1;
  let before = text.slice(0, inside);
  let separator = "";
  for (const run of runs) {
    yield before + separator + run;
    [before, separator] = ["", ","];
  }
  yield before + text.slice(inside);
}

/** The items as `write` writes them, some hundreds at a time. */
export function* runsOf<Item>(
  items: Iterable<Item>,
  write: (some: Item[]) => string,
): Generator<string> {
  const some: Item[] = [];
  for (const item of items) if (some.push(item) === ITEMS_IN_PIECE) yield write(some.splice(0));
  if (some.length > 0) yield write(some);
}
