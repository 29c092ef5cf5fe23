import { request as httpRequest, type IncomingMessage, type OutgoingHttpHeaders } from "node:http";
import { Readable } from "node:stream";
import { HowdahError } from "../../../shared/errors.ts";
import { fromErrorResponse } from "../../../shared/remote-exception.ts";
import { errorCode } from "../errors.ts";
import type { FileContent } from "../file-system.ts";
import { readWhole } from "../small-files.ts";

/** A long Chinese path takes nine bytes a character in a URL. */
export const MAX_HEADER_BYTES: number = 256 * 1024;

export interface HttpRequest {
  readonly method: string;
  readonly headers?: OutgoingHttpHeaders;
  readonly body?: FileContent;
  readonly signal?: AbortSignal;
  /** Certificates to trust in place of the system's, as PEM. */
  readonly ca?: string;
}

/** Throws the server's error, if its answer is one. */
export async function send(url: URL, request: HttpRequest): Promise<IncomingMessage> {
  const response = await exchange(url, request, (cause) =>
    request.signal?.aborted ? cause : unreachable(url, cause),
  );
  if (response.statusCode! >= 400)
    throw fromErrorResponse(response.statusCode!, String(await readWhole(response)));
  return response;
}

/**
 * Gives the response once its headers are in. Node's fetch would take longer to load than most
 * commands take to run.
 */
export async function exchange(
  url: URL,
  { method, headers, body, signal, ca }: HttpRequest,
  explain: (connectionFailure: Error) => Error,
): Promise<IncomingMessage> {
  const start = url.protocol === "https:" ? (await import("node:https")).request : httpRequest;
  return new Promise<IncomingMessage>((resolve, reject) => {
    const request = start(
      url,
      { method, headers, signal, ca, maxHeaderSize: MAX_HEADER_BYTES },
      resolve,
    );
    request.on("error", (error) => reject(explain(error)));
    if (!body || body instanceof Uint8Array) {
      request.end(body);
      return;
    }
    const source = Readable.from(body, { objectMode: false });
    // Cutting the connection is what tells the server to keep nothing.
    source.on("error", (error) => {
      reject(error);
      request.destroy();
    });
    // An answer before the end of the body is a refusal, so the rest need not go.
    request.on("response", (early) =>
      early.on("end", () => request.writableEnded || request.destroy()),
    );
    request.on("close", () => source.destroy());
    source.pipe(request);
  });
}

/** Nothing for an empty body. */
export async function readJson<Value>(response: IncomingMessage): Promise<Value> {
  const body = await readWhole(response).then(String, (cause: unknown) => {
    throw new HowdahError("io", "The server's answer was cut short. Try again.", { cause });
  });
  try {
    return (body ? JSON.parse(body) : undefined) as Value;
  } catch {
    throw new HowdahError(
      "io",
      "The answer is not JSON. Check that the address is Howdah's or Hadoop's.",
    );
  }
}

function unreachable({ origin }: URL, cause: Error): HowdahError {
  const message =
    errorCode(cause) === "ECONNREFUSED"
      ? `No server answers at ${origin}. Start one with \`howdah serve\`, or check the address.`
      : `The connection to ${origin} failed (${cause.message}). Check that the server is running.`;
  return new HowdahError("io", message, { cause });
}
