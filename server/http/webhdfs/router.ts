import express, { type Router } from "express";
import { HowdahError } from "../../../shared/errors.ts";
import type { Browsable } from "../../fs/browsable.ts";
import type { Access } from "../access.ts";
import { Parameters, withoutTrailingSlash, type Operation } from "./call.ts";
import { DELETES, POSTS, PUTS } from "./changes.ts";
import { QUERIES } from "./queries.ts";

export const OPERATIONS: Readonly<Record<string, Readonly<Record<string, Operation>> | undefined>> =
  {
    GET: QUERIES,
    PUT: PUTS,
    POST: POSTS,
    DELETE: DELETES,
  };

export function webHdfsRouter(store: Browsable, access: Access, prefix = ""): Router {
  return express.Router().use(`${prefix}/webhdfs/v1`, async (request, response) => {
    // A cluster is reached with this server's credentials, so its door is never open.
    const user = prefix ? access.authenticate(request) : access.authenticateWebHdfs(request);
    const params = new Parameters(request);
    const operation = findOperation(request.method, params.required("op").toUpperCase());
    const path = withoutTrailingSlash(decodePath(request.path));
    response.set("Cache-Control", "no-store");
    const result = await operation({
      store,
      user,
      fs: store.fileSystem(user),
      path,
      params,
      origin: access.originFor(request),
      request,
      response,
    });
    if (response.headersSent) return;
    if (result === undefined) response.end();
    else response.json(result);
  });
}

function findOperation(method: string, name: string): Operation {
  const operation = OPERATIONS[method]?.[name];
  if (operation) return operation;
  const proper = Object.keys(OPERATIONS).find((other) => OPERATIONS[other]![name]);
  if (!proper) throw new HowdahError("unsupported", `${name} is not supported by Howdah.`);
  throw new HowdahError(
    "illegalArgument",
    `Invalid value for webhdfs parameter "op": ${name} is sent with ${proper}, not ${method}.`,
  );
}

function decodePath(encoded: string): string {
  try {
    return decodeURIComponent(encoded);
  } catch {
    throw new HowdahError(
      "invalidPath",
      `Invalid path name ${encoded}: it is not percent-encoded UTF-8. A Java client needs -Dfile.encoding=UTF-8.`,
    );
  }
}
