import { randomBytes } from "node:crypto";
import type { TestServer } from "../../e2e/support/howdah.ts";
import { drain } from "./stalls.ts";

const PIECE = randomBytes(2 ** 20);
export const GIGABYTE: number = 2 ** 30;
export const SMALL_FILES = 10_000;
export const SMALL_CONTENT: Buffer = PIECE.subarray(0, 1000);

export async function* gigabytes(count: number): AsyncGenerator<Buffer> {
  for (let sent = 0; sent < count * GIGABYTE; sent += PIECE.length) yield PIECE;
}

export async function inParallel(
  count: number,
  lanes: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  const lane = async (): Promise<void> => {
    while (next < count) await work(next++);
  };
  await Promise.all(Array.from({ length: lanes }, lane));
}

export async function zipOf(server: TestServer, path: string): Promise<void> {
  await drain(server, (await server.json("/api/downloads/zip", { body: { paths: [path] } })).url);
}
