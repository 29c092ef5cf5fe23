import {
  encodedMap,
  originalPositionFor,
  sourceContentFor,
  TraceMap,
} from "@jridgewell/trace-mapping";
import type { SourceFile } from "../../../shared/job-details.ts";
import type { Diagnostic } from "../../../shared/job-events.ts";
import { BUNDLE_NAME, type Failure } from "../task/protocol.ts";
import { sourceAt } from "./code-frame.ts";

const INLINE_MAP = "//# sourceMappingURL=data:application/json;base64,";
const FRAME = new RegExp(`${BUNDLE_NAME}:(\\d+):(\\d+)`);

const isOwn = (source: string): boolean => !source.includes("node_modules/");

/** A job's bundled code, and the way back from it to what the user wrote. */
export class JobBundle {
  readonly code: string;
  readonly #map: TraceMap | undefined;

  constructor(bundle: string) {
    const at = bundle.lastIndexOf(INLINE_MAP);
    this.code = at < 0 ? bundle : bundle.slice(0, at);
    if (at < 0) return;
    this.#map = new TraceMap(
      Buffer.from(bundle.slice(at + INLINE_MAP.length), "base64").toString(),
    );
  }

  /** For a debugger, which needs to know where the sources are. */
  withSourceMap(sourceRoot: string): string {
    if (!this.#map) return this.code;
    const map = JSON.stringify({ ...encodedMap(this.#map), sourceRoot });
    return this.code + INLINE_MAP + Buffer.from(map).toString("base64");
  }

  /** The user's own files, the main one first. */
  sources(mainFile: string): SourceFile[] {
    if (!this.#map) return [{ name: mainFile, text: this.code }];
    const { sources, sourcesContent } = this.#map;
    return sources
      .map((name, index) => ({ name: decodeURI(name ?? ""), text: sourcesContent?.[index] ?? "" }))
      .filter(({ name }) => isOwn(name))
      .sort((first, second) => Number(second.name === mainFile) - Number(first.name === mainFile));
  }

  /** Puts a failure's trace in terms of the job's source, and drops the engine's frames. */
  diagnose(failure: Failure): Diagnostic {
    const { isCertain: _, ...diagnostic } = failure;
    const map = this.#map;
    let source: Diagnostic["source"];
    const frames = (failure.trace ?? "").split("\n").flatMap((frame) => {
      const [place, line, column] = FRAME.exec(frame) ?? [];
      if (place === undefined || !map) return [];
      const original = originalPositionFor(map, { line: Number(line), column: Number(column) - 1 });
      if (original.source === null) return [];
      const file = decodeURI(original.source);
      if (isOwn(file)) {
        source ??= sourceAt(file, sourceContentFor(map, original.source) ?? "", original.line);
      }
      return [frame.replace(place, () => `${file}:${original.line}:${original.column + 1}`)];
    });
    return frames.length > 0 ? { ...diagnostic, source, trace: frames.join("\n") } : diagnostic;
  }
}
