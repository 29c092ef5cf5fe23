import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError, messageOf } from "../../../shared/errors.ts";
import type { FromDecoder, ToDecoder } from "./messages.ts";
import { previewOf } from "./preview.ts";

// The entry point of the process that decodes previews. The server reads the file for it.

/** Larger reads are put together here, one piece at a time, so that the server holds little. */
const MAX_READ_BYTES = 4 * 1024 * 1024;

let deliver: (bytes: Uint8Array) => void;
let turn: Promise<unknown> = Promise.resolve();

function send(message: FromDecoder): void {
  process.send!(message);
}

function readPiece(start: number, length: number): Promise<Uint8Array> {
  const piece = turn.then(
    () =>
      new Promise<Uint8Array>((resolve) => {
        deliver = resolve;
        send({ type: "read", start, length });
      }),
  );
  turn = piece;
  return piece;
}

function remoteSource(total: number): ByteSource {
  return {
    length: total,
    async read(start, length) {
      const end = Math.min(total, start + length);
      const pieces: Uint8Array[] = [];
      for (let at = start; at < end; at += MAX_READ_BYTES) {
        pieces.push(await readPiece(at, Math.min(MAX_READ_BYTES, end - at)));
      }
      return Buffer.concat(pieces);
    },
  };
}

process.on("message", (message: ToDecoder) => {
  if (message.type === "bytes") return deliver(message.bytes);
  previewOf(remoteSource(message.length), message.path, message.options).then(
    (preview) => send({ type: "done", preview }),
    (error: unknown) => {
      const kind = error instanceof HowdahError ? error.kind : "internal";
      send({ type: "failed", kind, message: messageOf(error) });
    },
  );
});
