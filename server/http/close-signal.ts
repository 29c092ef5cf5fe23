import type { Response } from "express";

/** Aborted once the answer is sent, or the client has gone. */
export function closeSignal(response: Response): AbortSignal {
  const controller = new AbortController();
  response.once("close", () => controller.abort());
  return controller.signal;
}
