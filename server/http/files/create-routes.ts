import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { CreateOutcome } from "../../../shared/storage-api.ts";
import { inLanes } from "../../fs/concurrency.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";

const MAX_FILES = 1000;
/** So many files share one commit. */
const FILES_AT_ONCE = 50;

const smallFile = z.object({
  path: absolutePath,
  base64: z.base64(),
  overwrite: z.boolean().default(false),
});

export function createRoutes(fileSystem: (user: string) => FileSystem): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/files/create",
      summary: "Store many small files at once",
      body: z.object({ files: z.array(smallFile).max(MAX_FILES) }),
      async handle({ user, body: { files } }) {
        const fs = fileSystem(user);
        const outcomes = files.map((): CreateOutcome => ({}));
        await inLanes(
          [...files.entries()],
          FILES_AT_ONCE,
          async ([index, { path, base64, overwrite }]) => {
            try {
              await fs.create(path, Buffer.from(base64, "base64"), { overwrite });
            } catch (error) {
              if (!(error instanceof HowdahError)) throw error;
              outcomes[index] = { error: error.message, exists: error.kind === "alreadyExists" };
            }
          },
        );
        return outcomes;
      },
    }),
  ];
}
