import type { ServerResponse } from "node:http";
import type { Readable } from "node:stream";

/**
 * `writeHead` is called with the first bytes, so that a failure before them can still be the answer.
 * Node's `pipeline` would cost more than all else in serving a small file.
 */
export function sendContent(
  content: Readable,
  response: ServerResponse,
  writeHead: () => void,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      content.destroy();
      resolve();
    };
    if (response.destroyed) return stop();
    const start = (): void => {
      if (!response.headersSent) writeHead();
    };
    response.once("close", stop);
    content.on("error", reject).once("data", start).once("end", start).pipe(response);
  });
}
