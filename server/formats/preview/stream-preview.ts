import type { Preview, PreviewOptions, PreviewView } from "../../../shared/preview.ts";
import { decoderFor, encodingOf, likelyEncoding } from "../text/encoding.ts";
import { readWindow, type StreamFile } from "./byte-window.ts";
import { delimitedTable, dialectOf } from "./delimited.ts";
import { hexPage } from "./hex-preview.ts";
import { imageType } from "./image-type.ts";
import { rowsInPage } from "./table-limits.ts";
import { PAGE_BYTES, readTextPage } from "./text-page.ts";

const PAGE_LINES = 1000;
/** Deeper than this, JSON is left as it is: its indents would grow with the square of its size. */
const MAX_JSON_DEPTH = 40;

/** A file that is no container of records: text of some kind, an image or mere bytes. */
export async function streamPreview(file: StreamFile, options: PreviewOptions): Promise<Preview> {
  const { source, path, codec } = file;
  const head = (await readWindow(file, {}, PAGE_BYTES, PAGE_BYTES)).bytes.subarray(0, PAGE_BYTES);
  const encoding = encodingOf(head, options.encoding);
  const lenient = await decoderFor(encoding, false);
  const decode = (bytes: Buffer): string => lenient(bytes)!.replace(/^\uFEFF/, "");
  const headText = decode(head);

  const name =
    codec && path.toLowerCase().endsWith(codec.extension) ? withoutExtension(path) : path;
  const extension = /\.(csv|tsv|json|jsonl|ndjson)$/i.exec(name)?.[1].toUpperCase();
  const isJson = extension?.includes("JSON") === true;
  const isTable = extension !== undefined && !isJson;
  const image = codec ? undefined : imageType(head, path);
  const isBinary = looksBinary(headText);
  const dialect = isBinary || isJson || image ? undefined : dialectOf(headText);

  const views: PreviewView[] = isBinary ? ["hex", "text"] : ["text", "hex"];
  if (dialect) views.splice(isTable ? 0 : 1, 0, "table");
  if (isJson && !isBinary) views.splice(extension === "JSON" ? 0 : 1, 0, "json");
  if (image) views.unshift("image");
  const view = options.as && views.includes(options.as) ? options.as : views[0];
  const kind = image ? "Image" : isBinary ? "Binary" : (extension ?? "Text");
  const about = { format: codec ? [kind, codec.name] : [kind], views };

  if (view === "hex") return { ...about, ...(await hexPage(source, options)) };
  if (view === "image") {
    const extent = { unit: "byte", origin: 0, start: 0, end: source.length, atEnd: true } as const;
    return { ...about, content: { view }, extent };
  }
  const quoted = view === "table";
  const maxLines = quoted ? rowsInPage(dialect!.width) : PAGE_LINES;
  const page = await readTextPage(file, options, { encoding, maxLines, quoted });
  const { bytes, extent, problem } = page;
  const text = decode(bytes);
  const isFirst = extent.start === 0 && extent.origin === 0;
  const decodes = (await decoderFor(encoding, true))(bytes) !== undefined;
  const likely = decodes ? undefined : await likelyEncoding(bytes, encoding);
  return {
    ...about,
    content:
      view === "table"
        ? { view, ...delimitedTable(text, dialect!, { isFirst, named: isTable, ...options }) }
        : { view, text: view === "json" && page.startsLine ? await indented(text) : text },
    extent,
    encoding,
    likelyEncoding: likely === encoding ? undefined : likely,
    problem,
  };
}

/** A stray NUL does not make a file binary, and neither do Hive's separators or a log's colours. */
function looksBinary(text: string): boolean {
  // oxlint-disable-next-line no-control-regex
  const controls = text.match(/[\0\x04-\x08\x0e-\x1a]/g)?.length ?? 0;
  return controls > text.length * 0.03;
}

function withoutExtension(path: string): string {
  return path.slice(0, path.lastIndexOf("."));
}

/** Only white space changes, so long numbers stay exact and a cut document still shows. */
async function indented(json: string): Promise<string> {
  let depth = 0;
  for (const [token] of json.matchAll(/"(?:[^"\\]|\\.)*"?|[[\]{}]/g)) {
    depth += "[{".includes(token) ? 1 : "]}".includes(token) && depth > 0 ? -1 : 0;
    if (depth > MAX_JSON_DEPTH) return json;
  }
  const { format } = await import("jsonc-parser");
  let done = 0;
  let text = "";
  for (const edit of format(json, undefined, { insertSpaces: true, tabSize: 2, eol: "\n" })) {
    text += json.slice(done, edit.offset) + edit.content;
    done = edit.offset + edit.length;
  }
  return text + json.slice(done);
}
