import { pacer } from "../fs/pacer.ts";

/** The same items, with a turn for other requests every few milliseconds. */
export async function* paced<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  const pace = pacer();
  for (const item of items) {
    yield item;
    await pace();
  }
}
