import { z } from "zod";
import type { Store } from "../../fs/store/store.ts";
import { closeSignal } from "../close-signal.ts";
import { sendList } from "../long-answer.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "./browse-routes.ts";

export function healthRoutes(store: Store): Route[] {
  return [
    defineRoute({
      method: "get",
      path: "/api/storage",
      summary: "The volumes, and the health of the blocks as last seen",
      handle: () => store.report(),
    }),
    defineRoute({
      method: "get",
      path: "/api/fsck",
      summary: "Read every replica below a path, report the damage, and start to heal it",
      query: z.object({ path: absolutePath.default("/"), files: z.stringbool().default(false) }),
      async handle({ user, query, response }) {
        const signal = closeSignal(response);
        const { entries, ...totals } = await store.fsck(user, query.path, query.files, signal);
        await sendList(response, { ...totals, entries: [] }, entries);
      },
    }),
  ];
}
