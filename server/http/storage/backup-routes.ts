import path from "node:path";
import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import { backUp } from "../../backup.ts";
import type { Store } from "../../fs/store/store.ts";
import { closeSignal } from "../close-signal.ts";
import { defineRoute, type Route } from "../route.ts";

export function backupRoutes(store: Store, data: string, superuser: string): Route[] {
  return [
    defineRoute({
      method: "post",
      path: "/api/backup",
      summary: "Copy all files and history to an empty folder on the server's machine",
      body: z.object({
        folder: z.string().refine((folder) => path.isAbsolute(folder), "Give an absolute path"),
      }),
      handle({ user, body, response }) {
        if (user !== superuser) {
          throw new HowdahError("accessDenied", `Only the superuser, ${superuser}, may back up.`);
        }
        return backUp(store, data, body.folder, closeSignal(response));
      },
    }),
  ];
}
