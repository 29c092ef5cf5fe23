import { compress, init } from "@bokuweb/zstd-wasm";
import { ZSTDDecoder } from "zstddec/stream";
import { corrupt, cutShort } from "../damaged-data.ts";
import { codecFrom, type Decoder, inPieces, type LoadedCodec } from "./codec.ts";

const FORMAT = "Zstandard";
const FRAME_BYTES = 2 * 1024 * 1024;
const LEVEL = 3;
const BUFFER_BYTES = 128 * 1024;
/** ZSTD_inBuffer and ZSTD_outBuffer are each three words: address, size, position. */
const STRUCT_BYTES = 12;

interface Libzstd {
  readonly memory: { readonly buffer: ArrayBuffer };
  malloc(size: number): number;
  free(address: number): void;
  ZSTD_createDCtx(): number;
  ZSTD_freeDCtx(context: number): void;
  /** 0 at the end of a frame, negative for an error. */
  ZSTD_decompressStream(context: number, output: number, input: number): number;
}

let libzstd: Libzstd;

/** The library's own loop ignores errors and spins on corrupt data, so only its module is used. */
class ModuleLoader extends ZSTDDecoder {
  override _init(result: { instance: { exports: unknown } }): void {
    libzstd = result.instance.exports as Libzstd;
    super._init(result as never);
  }
}

await Promise.all([init(), new ModuleLoader().init()]);

class ZstdDecoder implements Decoder {
  readonly #context = libzstd.ZSTD_createDCtx();
  readonly #structs = libzstd.malloc(2 * STRUCT_BYTES + 2 * BUFFER_BYTES);
  #atFrameEnd = false;

  *push(chunk: Uint8Array): Generator<Uint8Array> {
    const input = this.#structs + 2 * STRUCT_BYTES;
    const output = input + BUFFER_BYTES;
    for (let from = 0; from < chunk.length; from += BUFFER_BYTES) {
      const piece = chunk.subarray(from, from + BUFFER_BYTES);
      new Uint8Array(libzstd.memory.buffer).set(piece, input);
      for (let used = 0; used < piece.length;) {
        this.#words().set([input, piece.length, used, output, BUFFER_BYTES, 0]);
        const status = libzstd.ZSTD_decompressStream(
          this.#context,
          this.#structs + STRUCT_BYTES,
          this.#structs,
        );
        if (status < 0) throw corrupt(FORMAT, `error ${-status}`);
        this.#atFrameEnd = status === 0;
        const words = this.#words();
        used = words[2];
        if (words[5] > 0) yield new Uint8Array(libzstd.memory.buffer, output, words[5]).slice();
      }
    }
  }

  end(): void {
    if (!this.#atFrameEnd) throw cutShort(FORMAT);
  }

  free(): void {
    libzstd.ZSTD_freeDCtx(this.#context);
    libzstd.free(this.#structs);
  }

  /** Made anew each time, as the memory may have grown. */
  #words(): Uint32Array {
    return new Uint32Array(libzstd.memory.buffer, this.#structs, 6);
  }
}

export const zstd: LoadedCodec = codecFrom(
  FORMAT,
  () => new ZstdDecoder(),
  (sink) => inPieces(FRAME_BYTES, (piece) => sink.write(compress(piece, LEVEL))),
);
