import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";
import type { OpenedFile } from "../file-system.ts";
import { DIGEST_HEADER, parseDigest } from "./digest.ts";

/** The answer to an OPEN. If it breaks off, `explain` gives the error that its reader gets. */
export function contentOf(
  response: IncomingMessage,
  explain: (received: number, cause: Error) => Promise<Error>,
): OpenedFile {
  let received = 0;
  let failure: Error | undefined;
  let isWanted = false;
  // Only once more is asked for, as nothing may be listening for an error before that.
  const fail = (): void => {
    const destroy = (error: Error): unknown => content.destroy(error);
    if (failure && isWanted) explain(received, failure).then(destroy, destroy);
  };
  const content = new Readable({
    read() {
      isWanted = true;
      if (failure) fail();
      else response.resume();
    },
  });
  content.once("close", () => response.destroy());
  response.pause().on("data", (chunk: Buffer) => {
    received += chunk.length;
    isWanted = false;
    if (!content.push(chunk)) response.pause();
  });
  response.on("end", () => content.push(null));
  response.on("error", (error) => {
    failure = error;
    fail();
  });
  const length = response.headers["content-length"];
  const crc = parseDigest(response.headers[DIGEST_HEADER] as string | undefined);
  return Object.assign(content, {
    length: length === undefined ? undefined : Number(length),
    crc32c: crc === undefined ? undefined : () => crc,
  });
}
