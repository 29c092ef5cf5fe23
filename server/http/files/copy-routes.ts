import { z } from "zod";
import { copyTree } from "../../fs/copy.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";

export function copyRoutes(fileSystemOf: (user: string) => FileSystem): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/files/copy",
      summary: "Copy a file or a folder",
      body: z.object({
        source: absolutePath,
        destination: absolutePath.describe("The copy's own path, which must be free."),
      }),
      handle: ({ user, body }) => copyTree(fileSystemOf(user), body.source, body.destination),
    }),
  ];
}
