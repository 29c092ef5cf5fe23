import { z } from "zod";
import { DatumReader, parseSchema } from "../../formats/avro/datums.ts";
import { corrupt, cutShort } from "../../formats/damaged-data.ts";
import { jhistRecord, type JhistRecord, KNOWN_KINDS } from "./jhist-records.ts";

// Line 1 is "Avro-Json" or "Avro-Binary", line 2 the writer's schema, and events follow.
const FORMAT = "job history";
const LF = 0x0a;
/** JSON.parse would round it. */
const LONG_VALUE = /("value":)(-?\d{16,})(?=[,}])/g;

/** The event's one member is named for its kind of record. */
type Envelope = { readonly event?: Record<string, object> } | null;

export function isJhist(bytes: Buffer): boolean {
  return /^\uFEFF?Avro-(Json|Binary)\s*(\n|$)/.test(bytes.toString("utf8", 0, 20));
}

export function* readJhist(bytes: Buffer): Generator<JhistRecord> {
  const schemaStart = bytes.indexOf(LF) + 1;
  const eventsStart = bytes.indexOf(LF, schemaStart) + 1;
  if (eventsStart === 0) throw cutShort(FORMAT);
  const body = bytes.subarray(eventsStart);
  const events = bytes.subarray(0, schemaStart).includes("Binary")
    ? binaryEvents(bytes.toString("utf8", schemaStart, eventsStart), body)
    : jsonEvents(body);
  let count = 0;
  for (const event of events) {
    count += 1;
    const [branch] = Object.entries((event as Envelope)?.event ?? {});
    if (!branch) throw corrupt(FORMAT, `event ${count} is no event of Hadoop's`);
    const kind = branch[0].slice(branch[0].lastIndexOf(".") + 1);
    if (!KNOWN_KINDS.has(kind)) continue;
    const result = jhistRecord.safeParse({ ...branch[1], kind });
    if (!result.success) {
      const field = z.core.toDotPath(result.error.issues[0].path);
      throw corrupt(FORMAT, `event ${count}, ${kind}, has no valid ${field}`);
    }
    yield result.data;
  }
}

function* binaryEvents(schema: string, bytes: Buffer): Generator {
  const reader = new DatumReader(parseSchema(schema), bytes);
  while (!reader.done) yield reader.next();
}

function* jsonEvents(bytes: Buffer): Generator {
  for (let start = 0, number = 3; start < bytes.length; number++) {
    const end = bytes.indexOf(LF, start) + 1 || bytes.length;
    const line = bytes.toString("utf8", start, end);
    start = end;
    if (line.trim() === "") continue;
    try {
      yield JSON.parse(line.replace(LONG_VALUE, '$1"$2"'));
    } catch {
      throw end === bytes.length ? cutShort(FORMAT) : corrupt(FORMAT, `line ${number} is not JSON`);
    }
  }
}
