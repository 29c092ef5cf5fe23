import type { Request } from "express";
import { HowdahError } from "../../../shared/errors.ts";
import { IMPORT_URL, MAX_IMPORT_MIB } from "../../../shared/job-import.ts";
import type { ImportFile } from "../../jobs/import/import-files.ts";
import type { JobStore } from "../../jobs/job-store.ts";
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

async function formFiles(request: Request): Promise<ImportFile[]> {
  if (!(Number(request.get("Content-Length")) <= MAX_IMPORT_MIB * 2 ** 20)) {
    const message = `An import needs a Content-Length of at most ${MAX_IMPORT_MIB} MiB. Send fewer files at once.`;
    throw new HowdahError("badRequest", message);
  }
  const headers = { "Content-Type": request.get("Content-Type") ?? "" };
  const form = await new Response(request, { headers }).formData().catch(() => {
    throw new HowdahError("badRequest", "Send multipart/form-data, as `curl -F file=@NAME` does.");
  });
  return Promise.all(
    [...form].map(async ([field, value]) =>
      typeof value === "string"
        ? { name: field, bytes: Buffer.from(value) }
        : { name: value.name, bytes: Buffer.from(await value.arrayBuffer()) },
    ),
  );
}
