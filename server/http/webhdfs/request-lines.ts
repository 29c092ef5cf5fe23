import type { Server } from "node:http";
import type { Socket } from "node:net";

const NEWLINE = 0x0a;

/**
 * Hadoop's Java client sends a name such as 西游 as raw bytes in the request line, which Node's
 * parser refuses. This percent-encodes them before the parser sees them.
 */
export function acceptRawRequestLines(
  server: Server,
  event: "connection" | "secureConnection" = "connection",
): void {
  server.on(event, (socket: Socket) => {
    // Asking for data makes Node feed its parser from the stream, not straight from the handle.
    const ignore = (): void => {};
    socket.on("data", ignore).off("data", ignore);
    const encoder = new RequestLineEncoder();
    const push = socket.push.bind(socket);
    socket.push = (chunk: Buffer | null): boolean => push(chunk && encoder.encode(chunk));
  });
}

/** Follows the requests on one connection just closely enough to know where each starts. */
export class RequestLineEncoder {
  #expecting: "request" | "header" | "chunk size" | "trailer" = "request";
  /** Node's parser closes the connection before a line grows long. */
  #line = "";
  #bytesToPass = 0;
  #body: number | "chunked" = 0;

  encode(chunk: Buffer): Buffer {
    const pieces: Buffer[] = [];
    let copied = 0;
    for (let at = 0; at < chunk.length;) {
      if (this.#bytesToPass > 0) {
        const passed = Math.min(this.#bytesToPass, chunk.length - at);
        this.#bytesToPass -= passed;
        at += passed;
        continue;
      }
      const end = chunk.indexOf(NEWLINE, at) + 1 || chunk.length;
      const text = chunk.toString("latin1", at, end);
      if (this.#expecting === "request" && /[\x80-\xff]/.test(text)) {
        const encoded = text.replace(
          /[\x80-\xff]/g,
          (byte) => `%${byte.charCodeAt(0).toString(16)}`,
        );
        pieces.push(chunk.subarray(copied, at), Buffer.from(encoded));
        copied = end;
      }
      this.#line += text;
      if (text.endsWith("\n")) this.#endLine();
      at = end;
    }
    return pieces.length === 0 ? chunk : Buffer.concat([...pieces, chunk.subarray(copied)]);
  }

  #endLine(): void {
    const line = this.#line.trim();
    this.#line = "";
    if (this.#expecting === "request") {
      if (line) [this.#expecting, this.#body] = ["header", 0];
    } else if (this.#expecting === "header") {
      this.#endHeader(line);
    } else if (this.#expecting === "chunk size") {
      const size = parseInt(line, 16);
      if (size > 0) this.#bytesToPass = size + "\r\n".length;
      else this.#expecting = "trailer";
    } else if (!line) {
      this.#expecting = "request";
    }
  }

  #endHeader(line: string): void {
    if (!line) {
      this.#expecting = this.#body === "chunked" ? "chunk size" : "request";
      this.#bytesToPass = this.#body === "chunked" ? 0 : this.#body;
    } else if (/^upgrade:\s*websocket/i.test(line) || this.#body === Infinity) {
      this.#body = Infinity;
    } else if (/^transfer-encoding:.*chunked/i.test(line)) {
      this.#body = "chunked";
    } else if (/^content-length:/i.test(line)) {
      this.#body = Number(line.slice(line.indexOf(":") + 1));
    }
  }
}
