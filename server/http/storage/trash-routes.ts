import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { Browsable } from "../../fs/browsable.ts";
import { expunge, moveToTrash } from "../../fs/trash.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath, paging } from "./browse-routes.ts";
import { MAX_MOVES, moveEach } from "./move-each.ts";

const paths = z.object({ paths: z.array(absolutePath).max(MAX_MOVES) });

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
        return moveEach(body.paths, async (path) => {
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
      handle: ({ user, body }) => moveEach(body.paths, (path) => store.trash(user).restore(path)),
    }),
    defineRoute({
      method: "post",
      path: "/api/trash/empty",
      summary: "Delete everything in the user's trash for good",
      handle: ({ user }) => expunge(store.fileSystem(user), 0),
    }),
  ];
}
