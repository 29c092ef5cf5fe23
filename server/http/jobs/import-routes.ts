import { HowdahError } from "../../../shared/errors.ts";
import { IMPORT_URL, MAX_IMPORT_MIB } from "../../../shared/job-import.ts";
import type { JobStore } from "../../jobs/job-store.ts";
import { formFiles } from "../form-files.ts";
import { defineRoute, type Route } from "../route.ts";

export function importRoutes(store: JobStore): Route[] {
  return [
    defineRoute({
      method: "post",
      path: IMPORT_URL,
      summary: "Import Hadoop's .jhist and _conf.xml files or console output, sent as a form",
      async handle({ request, user }) {
        const { importFiles } = await import("../../jobs/import/import-files.ts");
        const result = await importFiles(store, await formFiles(request, MAX_IMPORT_MIB), user);
        if (result.jobs.length > 0) return result;
        throw new HowdahError("illegalArgument", result.refusals.join("\n") || "No file was sent.");
      },
    }),
  ];
}
