import { createReadStream } from "node:fs";
import { connect, type Howdah } from "../../apps/client/index.ts";
import { TestServer } from "../../e2e/support/howdah.ts";

export interface BenchServer {
  readonly server: TestServer;
  readonly pid: number;
  readonly howdah: Howdah;
  /** Stores a local file, and gives its path there. */
  readonly put: (file: string, path: string) => Promise<string>;
}

/** Does some work against a real `howdah serve` with a fresh data folder. */
export async function withServer<Result>(
  work: (bench: BenchServer) => Promise<Result>,
): Promise<Result> {
  const server = await TestServer.start();
  try {
    const howdah = await connect({ url: server.url, token: server.token });
    const put = async (file: string, path: string): Promise<string> => {
      await howdah.fs.create(path, createReadStream(file, { highWaterMark: 2 ** 20 }));
      return path;
    };
    return await work({ server, pid: server.process.pid!, howdah, put });
  } finally {
    await server.stop();
  }
}
