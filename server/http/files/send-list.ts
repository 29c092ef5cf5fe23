import type { Response } from "express";
import { pacer } from "../../fs/pacer.ts";

const ITEMS_IN_WRITE = 1000;

/**
 * Sends JSON that ends in a list, a part at a time, so that a huge one does not hold up other
 * requests. `outline` is the whole answer with that list left empty.
 */
export async function sendList<Item>(
  response: Response,
  outline: object,
  items: readonly Item[],
  toJson: (item: Item) => unknown = (item) => item,
): Promise<void> {
  const text = JSON.stringify(outline);
  const gap = text.lastIndexOf("[]") + 1;
  const pace = pacer();
  response.setHeader("Content-Type", "application/json; charset=utf-8");
  let pending = text.slice(0, gap);
  for (let at = 0; at < items.length && !response.destroyed; at += ITEMS_IN_WRITE) {
    if (at > 0) {
      if (!response.write(pending)) await drained(response);
      await pace();
      pending = ",";
    }
    pending += JSON.stringify(items.slice(at, at + ITEMS_IN_WRITE).map(toJson)).slice(1, -1);
  }
  response.end(pending + text.slice(gap));
}

function drained(response: Response): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      response.off("drain", done).off("close", done);
      resolve();
    };
    if (response.destroyed) resolve();
    else response.on("drain", done).on("close", done);
  });
}
