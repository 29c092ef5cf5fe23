import { STATUS_CODES, type IncomingMessage, type Server } from "node:http";
import type { Duplex } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Logger } from "pino";
import { WebSocketServer, type WebSocket } from "ws";
import { ERROR_KINDS, HowdahError, messageOf } from "../../../shared/errors.ts";
import { toRemoteException } from "../../../shared/remote-exception.ts";
import { isFinal } from "../../../shared/report/job-report.ts";
import { SHARED_PARTS } from "../../../shared/sharing.ts";
import type { Jobs } from "../../jobs/index.ts";
import type { JobView } from "../../jobs/job-view.ts";
import { paced } from "../../jobs/paced.ts";
import { queryOf, type Access } from "../access.ts";
import { jsonAround } from "../long-answer.ts";
import { parseInput } from "../route.ts";
import { eventsQuery } from "./report-routes.ts";

const JOB_PACE = 100;
const LIST_PACE = 250;
const POLICY_VIOLATION = 1008;
const INTERNAL_ERROR = 1011;

/** The messages for one socket, each in pieces. A piece is made only after the last has been sent. */
type Feed = (signal: AbortSignal) => AsyncIterable<Iterable<string>>;

export interface EventSocketParts {
  readonly jobs: Jobs;
  readonly access: Access;
  readonly log: Logger;
  /** A client that answers no ping for this many milliseconds has stopped reading. */
  readonly patience?: number;
}

/** Serves `/api/events`, and gives the function that ends every socket. */
export function serveEventSocket(server: Server, parts: EventSocketParts): () => void {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: 1024 });
  server.on("upgrade", (request, connection, head) => {
    try {
      const feed = chooseFeed(request, parts);
      sockets.handleUpgrade(request, connection, head, (socket) => void pour(feed, socket, parts));
    } catch (error) {
      refuse(connection, error);
    }
  });
  return () => sockets.clients.forEach((socket) => socket.terminate());
}

function chooseFeed(request: IncomingMessage, { jobs, access }: EventSocketParts): Feed {
  access.checkHostAndOrigin(request);
  const query = queryOf(request);
  const [token, id] = [query.get("share"), query.get("job")];
  if (token === null) access.authenticate(request);
  if (request.url?.split("?")[0] !== `${access.prefix}/api/events`) {
    throw new HowdahError("notFound", "The only WebSocket is /api/events.");
  }
  const { after } = parseInput(eventsQuery, Object.fromEntries(query));
  if (token !== null) return jobFeed(() => jobs.sharedView(token), after);
  if (id !== null) return jobFeed(() => jobs.view(id, SHARED_PARTS), after);
  return listFeed(jobs);
}

/** `view` is called for each message, so a link's revocation holds at once. */
function jobFeed(view: () => JobView, after: number): Feed {
  view().overview();
  return async function* (signal) {
    for (;;) {
      await view().waitForEvents(after, signal);
      if (signal.aborted) return;
      const { seq, pages } = view().events(after);
      const hasEnded = isFinal(view().overview().job.state);
      after = seq;
      yield jsonAround({ events: [] }, pages);
      if (hasEnded) return;
      await delay(JOB_PACE);
    }
  };
}

function listFeed({ history }: Jobs): Feed {
  return async function* (signal) {
    let version: number | undefined;
    while (!signal.aborted) {
      const news = await history.nextListNews(version, signal);
      version = news.version;
      yield [JSON.stringify(news)];
      await delay(LIST_PACE);
    }
  };
}

async function pour(feed: Feed, socket: WebSocket, parts: EventSocketParts): Promise<void> {
  const { log, patience = 30_000 } = parts;
  const closed = new AbortController();
  const send = (piece: string, fin: boolean): Promise<unknown> =>
    new Promise((resolve) => socket.send(piece, { fin }, resolve));
  let hasAnswered = true;
  const heartbeat = setInterval(() => {
    if (hasAnswered) socket.ping();
    else socket.terminate();
    hasAnswered = false;
  }, patience);
  socket.on("pong", () => (hasAnswered = true));
  socket.on("error", () => socket.terminate());
  socket.on("close", () => {
    clearInterval(heartbeat);
    closed.abort();
  });
  try {
    for await (const message of feed(closed.signal)) {
      for await (const piece of paced(message)) await send(piece, false);
      await send("", true);
    }
    socket.close(1000);
  } catch (err) {
    const isRefusal = err instanceof HowdahError;
    if (!isRefusal && socket.readyState === socket.OPEN) log.error({ err }, "Live events failed");
    socket.close(isRefusal ? POLICY_VIOLATION : INTERNAL_ERROR);
  }
}

function refuse(connection: Duplex, thrown: unknown): void {
  const error =
    thrown instanceof HowdahError ? thrown : new HowdahError("internal", messageOf(thrown));
  const { status } = ERROR_KINDS[error.kind];
  const head = `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nContent-Type: application/json\r\nConnection: close`;
  connection.on("error", () => connection.destroy());
  connection.end(`${head}\r\n\r\n${JSON.stringify(toRemoteException(error))}`, () =>
    connection.destroy(),
  );
}
