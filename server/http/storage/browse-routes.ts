import { z } from "zod";
import { joinPath } from "../../../shared/paths.ts";
import { FOLDER_SORTS } from "../../../shared/storage-api.ts";
import type { Browsable } from "../../fs/browsable.ts";
import { defineRoute, type Route } from "../route.ts";

export const absolutePath = z
  .string()
  .startsWith("/")
  .overwrite((path) => joinPath(path));
export const paging = {
  offset: z.coerce.number().int().min(0).default(0),
  limit: z.coerce.number().int().min(0).max(1000).default(200),
};
const namePattern = z.string().max(255);

export function browseRoutes(store: Browsable): Route[] {
  return [
    defineRoute({
      method: "get",
      path: "/api/files/page",
      summary: "One page of a folder, sorted and filtered, with folders first",
      query: z.object({
        path: absolutePath,
        ...paging,
        sort: z.enum(FOLDER_SORTS).default("name"),
        order: z.enum(["asc", "desc"]).default("asc"),
        filter: namePattern.optional(),
      }),
      handle: ({ user, query }) => store.browser(user).page(query.path, query),
    }),
    defineRoute({
      method: "get",
      path: "/api/files/search",
      summary: "Find files and folders by name, at any depth below a folder",
      query: z.object({ path: absolutePath, q: namePattern, limit: paging.limit }),
      handle: ({ user, query }) => store.browser(user).search(query.path, query.q, query.limit),
    }),
    defineRoute({
      method: "get",
      path: "/api/files/usage",
      summary: "What takes the space below a folder",
      query: z.object({
        path: absolutePath,
        depth: z.coerce.number().int().min(1).max(4).default(2),
      }),
      handle: ({ user, query }) => store.browser(user).usage(query.path, query.depth),
    }),
    defineRoute({
      method: "get",
      path: "/api/files/blocks",
      summary: "A file's blocks and their replicas",
      query: z.object({ path: absolutePath }),
      handle: ({ user, query }) => store.blocks(user, query.path),
    }),
  ];
}
