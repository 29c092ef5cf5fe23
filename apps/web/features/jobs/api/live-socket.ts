import { withQuery, type QueryParams } from "../../../lib/http.ts";
import { serverUrl } from "../../../lib/server-url.ts";

const FIRST_RETRY = 250;
const LONGEST_RETRY = 5000;
/** The server speaks at least every 25 seconds, so longer silence means a dead connection. */
const LONGEST_SILENCE = 40_000;

interface Listener<Message> {
  /** Asked at each connection, so that it can pick up where the last one ended. */
  readonly query: () => QueryParams;
  readonly onMessage: (message: Message) => void;
  readonly onDrop?: () => void;
}

/** Listens to `/api/events`, connecting again whenever it drops, until the result is called. */
export function listenLive<Message>({ query, onMessage, onDrop }: Listener<Message>): () => void {
  let connection: AbortController;
  let timer: ReturnType<typeof setTimeout>;
  let retry = FIRST_RETRY;

  const after = (delay: number, action: () => void): void => {
    clearTimeout(timer);
    timer = setTimeout(action, delay);
  };
  const drop = (): void => {
    connection.abort();
    after(retry, connect);
    retry = Math.min(2 * retry, LONGEST_RETRY);
    onDrop?.();
  };
  const receive = ({ data }: MessageEvent<string>): void => {
    retry = FIRST_RETRY;
    after(LONGEST_SILENCE, drop);
    onMessage(JSON.parse(data) as Message);
  };
  const connect = (): void => {
    const url = serverUrl(withQuery("/api/events", query()));
    const socket = new WebSocket(url.replace(/^http/, "ws"));
    connection = new AbortController();
    const { signal } = connection;
    signal.addEventListener("abort", () => socket.close());
    socket.addEventListener("message", receive, { signal });
    socket.addEventListener("close", drop, { signal });
    after(LONGEST_SILENCE, drop);
  };

  connect();
  return () => {
    clearTimeout(timer);
    connection.abort();
  };
}
