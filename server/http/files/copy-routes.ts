import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import type { Browsable } from "../../fs/browsable.ts";
import { copyTree } from "../../fs/copy.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";
import { MAX_MOVES, moveEach } from "../storage/move-each.ts";

export function copyRoutes(files: Browsable, other?: Browsable): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/files/copy",
      summary: "Copy a file or a folder",
      body: z.object({
        source: absolutePath,
        destination: absolutePath.describe("The copy's own path, which must be free."),
        across: z.boolean().optional().describe("From the store to the cluster, or the reverse."),
      }),
      handle({ user, body: { source, destination, across } }) {
        if (across && !other) {
          throw new HowdahError(
            "unsupported",
            "There is no cluster to copy to. See --hadoop-conf.",
          );
        }
        const target = across ? other?.fileSystem(user) : undefined;
        return copyTree(files.fileSystem(user), source, destination, target);
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/files/move",
      summary: "Move files and folders, each to a path that is free",
      body: z.object({
        moves: z.array(z.object({ from: absolutePath, to: absolutePath })).max(MAX_MOVES),
      }),
      handle({ user, body: { moves } }) {
        const fs = files.fileSystem(user);
        const sources = moves.map(({ from }) => from);
        return moveEach(sources, async (from, index) => {
          await fs.move(from, moves[index].to);
          return moves[index].to;
        });
      },
    }),
  ];
}
