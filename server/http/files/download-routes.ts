import { randomUUID } from "node:crypto";
import { pipeline } from "node:stream/promises";
import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";
import type { Download } from "./download.ts";
import { mergedDownload } from "./merged-download.ts";
import { zipDownload } from "./zip-download.ts";

const READY_MILLISECONDS = 5 * 60_000;

/**
 * A download takes two steps. The first can carry any number of paths and be refused in the
 * page; the second is a plain link, which the browser streams to disk.
 */
export function downloadRoutes(fileSystemOf: (user: string) => FileSystem, prefix = ""): Route[] {
  const ready = new Map<string, Download>();

  function offer(download: Download): { url: string; fileName: string } {
    const id = randomUUID();
    ready.set(id, download);
    setTimeout(() => ready.delete(id), READY_MILLISECONDS).unref();
    return { url: `${prefix}/api/downloads/${id}`, fileName: download.fileName };
  }

  return [
    defineRoute({
      method: "post",
      path: "/api/downloads/zip",
      summary: "Prepare files and folders as one zip, and give its URL",
      body: z.object({ paths: z.array(absolutePath).min(1) }),
      handle: async ({ user, body }) => offer(await zipDownload(fileSystemOf(user), body.paths)),
    }),
    defineRoute({
      method: "post",
      path: "/api/downloads/merged",
      summary: "Prepare a folder's part files as one file, and give its URL",
      body: z.object({ path: absolutePath }),
      handle: async ({ user, body }) => offer(await mergedDownload(fileSystemOf(user), body.path)),
    }),
    defineRoute({
      method: "get",
      path: "/api/downloads/:id",
      summary: "Fetch a download within five minutes of preparing it",
      async handle({ params, response }) {
        const download = ready.get(params.id);
        if (!download)
          throw new HowdahError("notFound", "This download has expired. Ask for it again.");
        response.attachment(download.fileName).type("application/octet-stream");
        if (download.length !== undefined) response.set("Content-Length", String(download.length));
        await pipeline(download.open(), response);
      },
    }),
  ];
}
