import { type ChildProcess, fork } from "node:child_process";
import pLimit from "p-limit";
import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { Preview, PreviewOptions } from "../../../shared/preview.ts";
import type { FromDecoder, ToDecoder } from "./messages.ts";
import { containerOfFile, previewOf } from "./preview.ts";

const MAX_PROCESSES = 3;
const HEAP_MIB = 768;
const LIMIT_SECONDS = 30;
const IDLE_MILLISECONDS = 30_000;

export interface PreviewRequest {
  readonly source: ByteSource;
  readonly path: string;
  readonly options: PreviewOptions;
  /** Stops the work when nobody waits for it any more. */
  readonly signal: AbortSignal;
}

/**
 * A page of a plain file costs a fixed, small amount. What a compressed one costs is up to the
 * file, so it is decoded in another process, with limits of time and memory.
 */
export class Previewer {
  readonly #decoderPath: string;
  readonly #inTurn = pLimit(MAX_PROCESSES);
  #spare: { readonly child: ChildProcess; readonly timer: NodeJS.Timeout } | undefined;

  constructor(decoderPath: string) {
    this.#decoderPath = decoderPath;
  }

  async preview(request: PreviewRequest): Promise<Preview> {
    const container = await containerOfFile(request.source, request.path);
    if (container.kind === "stream" && !container.codec) {
      return previewOf(request.source, request.path, request.options);
    }
    return this.#inTurn(async () => {
      if (request.signal.aborted) throw abandoned();
      const child = this.#takeSpare() ?? this.#start();
      try {
        const preview = await converse(child, request);
        this.#keep(child);
        return preview;
      } catch (error) {
        child.kill("SIGKILL");
        throw error;
      }
    });
  }

  /** It ends by itself when the server does, and does not keep the server alive. */
  #start(): ChildProcess {
    const child = fork(this.#decoderPath, {
      execArgv: [`--max-old-space-size=${HEAP_MIB}`],
      env: {},
      serialization: "advanced",
      stdio: ["ignore", "ignore", "ignore", "ipc"],
    });
    child.on("error", () => child.kill("SIGKILL")).unref();
    child.channel?.unref();
    return child;
  }

  #takeSpare(): ChildProcess | undefined {
    const spare = this.#spare;
    this.#spare = undefined;
    clearTimeout(spare?.timer);
    return spare?.child.connected ? spare.child : undefined;
  }

  #keep(child: ChildProcess): void {
    const retire = (): unknown => this.#takeSpare()?.kill();
    retire();
    this.#spare = { child, timer: setTimeout(retire, IDLE_MILLISECONDS).unref() };
  }
}

function converse(child: ChildProcess, request: PreviewRequest): Promise<Preview> {
  const { source, path, options, signal } = request;
  const send = (message: ToDecoder): unknown => child.send(message);
  const tooCostly = (limit: string): HowdahError =>
    new HowdahError(
      "io",
      `Decoding this part of ${path} takes over ${limit}. Download the file to read it.`,
    );
  let timer: NodeJS.Timeout;
  return new Promise<Preview>((resolve, reject) => {
    timer = setTimeout(() => reject(tooCostly(`${LIMIT_SECONDS} seconds`)), LIMIT_SECONDS * 1000);
    signal.addEventListener("abort", () => reject(abandoned()));
    child.on("exit", () => reject(tooCostly(`${HEAP_MIB} MiB of memory`)));
    child.on("message", (message: FromDecoder) => {
      if (message.type === "done") resolve(message.preview);
      else if (message.type === "failed") reject(new HowdahError(message.kind, message.message));
      else {
        const reading = source.read(message.start, message.length);
        reading.then((bytes) => send({ type: "bytes", bytes }), reject);
      }
    });
    send({ type: "preview", path, length: source.length, options });
  }).finally(() => {
    clearTimeout(timer);
    child.removeAllListeners("message").removeAllListeners("exit");
  });
}

function abandoned(): HowdahError {
  return new HowdahError("io", "The preview was cancelled.");
}
