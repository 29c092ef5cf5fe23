import type { Request } from "express";
import type { FileStatus } from "../../../shared/file-status.ts";
import { baseName, parentPath } from "../../../shared/paths.ts";
import { notAFile } from "../../fs/errors.ts";
import type { FileContent, ReadRange } from "../../fs/file-system.ts";
import { clampRange } from "../../fs/rules.ts";
import { DIGEST_HEADER, formatDigest } from "../../fs/webhdfs/digest.ts";
import { sendContent } from "../files/send-content.ts";
import type { Call, Operation } from "./call.ts";

const PROBE_AFTER_MS = 60_000;

/**
 * A NameNode sends these operations on to a DataNode, and clients count on that. Here the second
 * step is the same URL with `data=true`, as in HttpFS, so a client may also go there at once.
 */
function inTwoSteps(check: Operation | undefined, transfer: Operation): Operation {
  return async (call) => {
    const { params, origin, request, response } = call;
    if (params.flag("data")) return transfer(call);
    await check?.(call);
    const url = request.originalUrl.replace(/&data=[^&]*/gi, "");
    const location = `${origin}${url}&data=true`;
    if (params.flag("noredirect")) return { Location: location };
    response.writeHead(307, { Location: location, "Content-Length": 0 }).end();
    return undefined;
  };
}

async function fileStatus({ fs, path }: Call): Promise<FileStatus> {
  const status = await fs.status(path);
  if (status.type !== "FILE") throw notAFile(path);
  return status;
}

async function checkReadable(call: Call): Promise<void> {
  const { length } = await fileStatus(call);
  await call.fs.checkAccess(call.path, "r--");
  clampRange(length, call.params.range());
}

/** If the write fails halfway, the connection must live on to carry the reason. */
async function withBody(
  request: Request,
  write: (body: FileContent) => Promise<void>,
): Promise<void> {
  // A client that vanishes in the middle of an append would otherwise hold the file for good.
  request.socket.setKeepAlive(true, PROBE_AFTER_MS);
  try {
    await write(request.iterator({ destroyOnReturn: false }));
  } finally {
    request.resume();
  }
}

export const create = inTwoSteps(undefined, async ({ fs, path, params, request, response }) => {
  if (!params.flag("createparent", true)) await fs.status(parentPath(path));
  const options = {
    overwrite: params.flag("overwrite") || params.options("createflag").includes("OVERWRITE"),
    permission: params.text("permission"),
    blockSize: params.integer("blocksize", 1),
    replication: params.integer("replication", 1),
    expectedLength:
      params.integer("expectedlength") ?? Number(request.headers["content-length"] ?? 0),
  };
  await withBody(request, (body) => fs.create(path, body, options));
  response.status(201).location(`webhdfs://${request.host}${request.path}`);
});

export const append = inTwoSteps(fileStatus, ({ fs, path, request }) =>
  withBody(request, (body) => fs.append(path, body)),
);

export const checksum = inTwoSteps(fileStatus, async ({ fs, path }) => ({
  FileChecksum: await fs.checksum(path),
}));

export const open = inTwoSteps(checkReadable, async (call) => {
  const { fs, path, params, response } = call;
  const partial = await requestedRange(call);
  const content = await fs.open(path, partial ?? params.range());
  await sendContent(content, response, () => {
    // Whatever the file is, a browser saves it and runs nothing in it.
    response
      .attachment(baseName(path).replaceAll("\\", "_"))
      .setHeader("Content-Type", "application/octet-stream")
      .setHeader("Content-Security-Policy", "sandbox; default-src 'none'");
    if (content.length !== undefined) response.setHeader("Content-Length", content.length);
    if (content.crc32c) response.setHeader(DIGEST_HEADER, formatDigest(content.crc32c()));
    if (partial) response.setHeader("Content-Range", partial.header);
    response.writeHead(partial ? 206 : 200);
  });
});

/** A single HTTP Range, which media players and download tools send in place of `offset`. */
async function requestedRange({
  fs,
  path,
  params,
  request,
}: Call): Promise<(ReadRange & { header: string }) | undefined> {
  if (!request.headers.range || params.text("offset") || params.text("length")) return undefined;
  const size = (await fs.status(path)).length;
  const ranges = request.range(size);
  if (typeof ranges !== "object" || ranges.length !== 1) return undefined;
  const [{ start, end }] = ranges;
  return { offset: start, length: end + 1 - start, header: `bytes ${start}-${end}/${size}` };
}
