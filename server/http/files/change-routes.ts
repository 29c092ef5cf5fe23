import { z } from "zod";
import { splitPath } from "../../../shared/paths.ts";
import type { PathOutcome } from "../../../shared/storage-api.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";
import { changeEach, manyPaths, MAX_CHANGES } from "../storage/change-each.ts";

/** What WebHDFS does for one path, for many in one request. */
export function changeRoutes(fileSystem: (user: string) => FileSystem): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/files/move",
      summary: "Move files and folders, each to a path that is free",
      body: z.object({
        moves: z.array(z.object({ from: absolutePath, to: absolutePath })).max(MAX_CHANGES),
      }),
      handle({ user, body: { moves } }) {
        const fs = fileSystem(user);
        const sources = moves.map(({ from }) => from);
        return changeEach(sources, async (from, index) => {
          await fs.move(from, moves[index].to);
          return moves[index].to;
        });
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/files/delete",
      summary: "Delete files and folders for good",
      body: z.object({ paths: manyPaths }),
      handle({ user, body: { paths } }) {
        const fs = fileSystem(user);
        return changeEach(paths, async (path) => {
          await fs.delete(path, { recursive: true });
        });
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/files/attributes",
      summary: "Set the permission, owner, group or replication of files and folders",
      body: z.object({
        paths: manyPaths,
        permission: z.string().min(1).optional().describe("In octal."),
        owner: z.string().min(1).optional(),
        group: z.string().min(1).optional(),
        replication: z.int().min(1).optional().describe("Folders have none."),
      }),
      async handle({ user, body: { paths, permission, owner, group, replication } }) {
        const fs = fileSystem(user);
        const change = async (path: string): Promise<void> => {
          if (replication) await fs.setReplication(path, replication);
          if (permission) await fs.setPermission(path, permission);
          if (owner ?? group) await fs.setOwner(path, { owner, group });
        };
        const outcomes: PathOutcome[][] = [];
        for (const level of deepestFirst(paths)) outcomes.push(await changeEach(level, change));
        return outcomes.flat();
      },
    }),
  ];
}

/** A change to a folder may shut its user out of what is in it. */
function deepestFirst(paths: readonly string[]): string[][] {
  const levels: string[][] = [];
  for (const path of paths) (levels[splitPath(path).length] ??= []).push(path);
  return Object.values(levels).reverse();
}
