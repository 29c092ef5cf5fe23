import { readFile } from "node:fs/promises";
import compression from "compression";
import express, { type Router } from "express";
import { packagePath } from "../package-root.ts";
import { queryOf, type Access } from "./access.ts";

/** Serves the web app. It holds no data, so a visitor with no token gets it too, and is asked for one. */
export function pagesRouter(access: Access): Router {
  const router = express.Router();
  router.use(
    "/assets",
    compression(),
    express.static(packagePath("dist/web/assets"), {
      immutable: true,
      maxAge: "1y",
      fallthrough: false,
    }),
  );
  router.get(/.*/, async (request, response) => {
    response.set("Cache-Control", "no-store");
    const query = queryOf(request);
    if (access.redeem(query.get("token"))) {
      query.delete("token");
      const ownPath = access.prefix + request.path.replace(/^[/\\]+/, "/");
      response.set("Set-Cookie", access.tokenCookie(request));
      response.redirect(query.size > 0 ? `${ownPath}?${query.toString()}` : ownPath);
      return;
    }
    const isAllowed = request.path.startsWith("/share/") || access.hasToken(request);
    const page = await readFile(packagePath("dist/web/index.html"), "utf8");
    response
      .status(isAllowed ? 200 : 401)
      .type("html")
      .send(belowPrefix(page, access.prefix));
  });
  return router;
}

/** The build's addresses are relative to the root, and a page may lie at any depth. */
function belowPrefix(page: string, prefix: string): string {
  return page
    .replace("<html", `<html data-prefix="${prefix}"`)
    .replaceAll('="./assets/', `="${prefix}/assets/`);
}
