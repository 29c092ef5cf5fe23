import fc from "fast-check";
import { expect, test } from "vitest";
import { RequestLineEncoder } from "./request-lines.ts";

const body = fc.array(fc.constantFrom("GET /西 HTTP/1.1\r\n", "\r\n", "0\r\n\r\n", "游"), {
  maxLength: 4,
});
const request = fc.record({
  name: fc.constantFrom("a", "西游", "🐘+"),
  body,
  isChunked: fc.boolean(),
});

test("only request lines change, however the bytes arrive", () => {
  const property = fc.property(
    fc.array(request),
    fc.integer({ min: 1, max: 200 }),
    (requests, step) => {
      const wire = (spell: (name: string) => string) =>
        requests.map(({ name, body, isChunked }) => {
          const chunks = body.map(
            (piece) => `${Buffer.byteLength(piece).toString(16)};x=1\r\n${piece}\r\n`,
          );
          const rest = isChunked
            ? `transfer-encoding: chunked\r\n\r\n${chunks.join("")}0\r\nTrailer: 西\r\n\r\n`
            : `Content-Length: ${Buffer.byteLength(body.join(""))}\r\n\r\n${body.join("")}`;
          return `PUT /${spell(name)} HTTP/1.1\r\nX-Name: 西\r\n${rest}`;
        });
      const raw = Buffer.from(wire(String).join(""));
      const encoder = new RequestLineEncoder();
      const pieces: Buffer[] = [];
      for (let at = 0; at < raw.length; at += step)
        pieces.push(encoder.encode(raw.subarray(at, at + step)));
      expect(Buffer.concat(pieces).toString()).toBe(
        wire((name) => encodeURI(name).toLowerCase()).join(""),
      );
    },
  );
  fc.assert(property);
});

test("nothing changes after a WebSocket upgrade", () => {
  const bytes = Buffer.from("GET / HTTP/1.1\r\nUpgrade: websocket\r\n\r\n西\n游");
  expect(new RequestLineEncoder().encode(bytes)).toBe(bytes);
});
