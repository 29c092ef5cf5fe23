import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { Browsable } from "../../fs/browsable.ts";
import { expunge, moveToTrash } from "../../fs/trash.ts";
import { defineRoute, type Route } from "../route.ts";
import { paging } from "./browse-routes.ts";
import { changeEach, manyPaths } from "./change-each.ts";

const paths = z.object({ paths: manyPaths });

export function trashRoutes(store: Browsable): Route[] {
  return [
    defineRoute({
      method: "get",
      path: "/api/trash",
      summary: "What the user has deleted, the newest first",
      query: z.object(paging),
      handle: ({ user, query }) => store.trash(user).list(query.offset, query.limit),
    }),
    defineRoute({
      method: "post",
      path: "/api/trash",
      summary: "Move files and folders to the trash",
      body: paths,
      handle({ user, body }) {
        const fs = store.fileSystem(user);
        return changeEach(body.paths, async (path) => {
          const trashed = await moveToTrash(fs, path);
          if (trashed) return trashed;
          throw new HowdahError(
            "io",
            `${path} is in the trash already. Restore it, or delete it for good there.`,
          );
        });
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/trash/restore",
      summary: "Put things in the trash back where they were",
      body: paths,
      handle: ({ user, body }) => changeEach(body.paths, (path) => store.trash(user).restore(path)),
    }),
    defineRoute({
      method: "post",
      path: "/api/trash/empty",
      summary: "Delete everything in the user's trash for good",
      handle: ({ user }) => expunge(store.fileSystem(user), 0),
    }),
  ];
}
