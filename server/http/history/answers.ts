import type { Response } from "express";
import type XmlBuilder from "fast-xml-builder";
import { runsOf, sendList, sendPieces } from "../long-answer.ts";

// JobHistory answers in JSON, or in XML for a client that prefers it.

const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>';

export async function answer(response: Response, body: object): Promise<void> {
  const xml = await xmlBuilderFor(response);
  if (xml) response.type("xml").send(DECLARATION + xml.build(body));
  else response.type("json").send(withLongs(JSON.stringify(body)));
}

/** A list nests twice, as in `{ jobs: { job: [] } }`. */
export async function answerList<Item>(
  response: Response,
  name: string,
  items: Iterable<Item>,
  describe: (item: Item) => object,
): Promise<void> {
  const xml = await xmlBuilderFor(response);
  if (!xml) return sendList(response, { [`${name}s`]: { [name]: [] } }, items, describe);
  const runs = runsOf(items, (some) => xml.build({ [name]: some.map(describe) }));
  function* pieces(): Generator<string> {
    yield `${DECLARATION}<${name}s>`;
    yield* runs;
    yield `</${name}s>`;
  }
  return sendPieces(response, "xml", pieces());
}

async function xmlBuilderFor(
  response: Response,
): Promise<InstanceType<typeof XmlBuilder> | undefined> {
  if (response.vary("Accept").req.accepts("json", "xml") !== "xml") return undefined;
  return new (await import("fast-xml-builder")).default();
}

/** A job's counters come as digits, since JSON.stringify cannot write all of a long's. */
function withLongs(json: string): string {
  return json.replace(/(CounterValue":)"(-?\d+)"/g, "$1$2");
}
