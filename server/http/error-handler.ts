import type { ErrorRequestHandler } from "express";
import type { Logger } from "pino";
import { ERROR_KINDS, HowdahError, messageOf } from "../../shared/errors.ts";
import { toRemoteException } from "../../shared/remote-exception.ts";

/** The one place where an error becomes an HTTP answer. */
export function errorHandler(log: Logger): ErrorRequestHandler {
  return (thrown: unknown, request, response, _next) => {
    const error = toHowdahError(thrown);
    if (error.kind === "internal" && !request.socket.destroyed) {
      // The route's pattern, because a URL can hold a token or a share link.
      const route = (request.route as { path?: string } | undefined)?.path;
      log.error({ err: thrown, method: request.method, route }, "Request failed");
    }
    // Cutting the connection is the only way left to say that a body is incomplete.
    if (response.headersSent) response.destroy();
    else response.status(ERROR_KINDS[error.kind].status).json(toRemoteException(error));
  };
}

function toHowdahError(thrown: unknown): HowdahError {
  if (thrown instanceof HowdahError) return thrown;
  const { status = 500, limit } = thrown as { status?: number; limit?: number };
  const message = limit
    ? `The request is larger than the limit of ${limit / 2 ** 20} MiB. Store large files first, and refer to them by path.`
    : messageOf(thrown);
  return new HowdahError(status < 500 ? "badRequest" : "internal", message);
}
