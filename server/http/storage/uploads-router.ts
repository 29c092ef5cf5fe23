import type { IncomingMessage } from "node:http";
import type { Server } from "@tus/server";
import express, { type Router } from "express";
import type { Uploads } from "../../fs/store/uploads.ts";
import type { Access } from "../access.ts";

const PATH = "/api/uploads";

/** Resumable uploads by the tus protocol. Its library is loaded by the first one. */
export function uploadsRouter(uploads: Uploads, access: Access): Router {
  const userOf = (request: Request): string =>
    access.authenticate((request as Request & { node: { req: IncomingMessage } }).node.req);
  let tus: Promise<Server> | undefined;
  return express.Router().all([PATH, `${PATH}/:id`], async (request, response) => {
    access.authenticate(request);
    tus ??= import("./tus-server.ts").then(({ createTusServer }) =>
      createTusServer(PATH, uploads, userOf),
    );
    await (await tus).handle(request, response);
  });
}
