import { pipeline } from "node:stream/promises";
import type { BusboyHeaders } from "@fastify/busboy";
import type { Request } from "express";
import { HowdahError } from "../../../shared/errors.ts";
import { IMPORT_URL, MAX_IMPORT_MIB } from "../../../shared/job-import.ts";
import type { ImportFile } from "../../jobs/import/import-files.ts";
import type { JobStore } from "../../jobs/job-store.ts";
import { paced } from "../../jobs/paced.ts";
import { defineRoute, type Route } from "../route.ts";

export function importRoutes(store: JobStore): Route[] {
  return [
    defineRoute({
      method: "post",
      path: IMPORT_URL,
      summary: "Import Hadoop's .jhist and _conf.xml files or console output, sent as a form",
      async handle({ request, user }) {
        const { importFiles } = await import("../../jobs/import/import-files.ts");
        const result = await importFiles(store, await formFiles(request), user);
        if (result.jobs.length > 0) return result;
        throw new HowdahError("illegalArgument", result.refusals.join("\n") || "No file was sent.");
      },
    }),
  ];
}

/** A field counts as a file too, since pasted text may come as one. */
async function formFiles(request: Request): Promise<ImportFile[]> {
  const length = Number(request.get("Content-Length"));
  if (!(length <= MAX_IMPORT_MIB * 2 ** 20)) {
    const message = `An import needs a Content-Length of at most ${MAX_IMPORT_MIB} MiB. Send fewer files at once.`;
    throw new HowdahError("badRequest", message);
  }
  const { Busboy } = await import("@fastify/busboy");
  const files: { name: string; chunks: Buffer[] }[] = [];
  try {
    const form = new Busboy({ headers: request.headers as BusboyHeaders, isPartAFile: () => true });
    form.on("file", (field, content, name) => {
      const chunks: Buffer[] = [];
      files.push({ name: name || field, chunks });
      content.on("data", (chunk) => chunks.push(chunk)).on("error", (error) => form.destroy(error));
    });
    await pipeline(request.iterator({ destroyOnReturn: false }), form);
  } catch {
    throw new HowdahError("badRequest", "Send multipart/form-data, as `curl -F file=@NAME` does.");
  }
  return Promise.all(files.map(async ({ name, chunks }) => ({ name, bytes: await join(chunks) })));
}

/** Buffer.concat would hold up the server for a large file. */
async function join(chunks: Buffer[]): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for await (const chunk of paced(chunks.splice(0))) at += chunk.copy(bytes, at);
  return bytes;
}
