import type { IncomingMessage } from "node:http";
import type { Server } from "@tus/server";
import express, { type Router } from "express";
import type { ResumableUploads } from "../../fs/browsable.ts";
import type { Access } from "../access.ts";

/** Resumable uploads by the tus protocol. Its library is loaded by the first one. */
export function uploadsRouter(uploads: ResumableUploads, access: Access, prefix = ""): Router {
  const path = `${prefix}/api/uploads`;
  const userOf = (request: Request): string =>
    access.authenticate((request as Request & { node: { req: IncomingMessage } }).node.req);
  let tus: Promise<Server> | undefined;
  return express.Router().all([path, `${path}/:id`], async (request, response) => {
    access.authenticate(request);
    tus ??= import("./tus-server.ts").then(({ createTusServer }) =>
      createTusServer(access.prefix + path, uploads, userOf),
    );
    await (await tus).handle(request, response);
  });
}
