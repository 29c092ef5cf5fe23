import type { RequestHandler } from "express";
import type { Browsable } from "../fs/browsable.ts";
import type { FileSystem } from "../fs/file-system.ts";
import type { Access } from "./access.ts";
import { exampleRoutes } from "./example-routes.ts";
import { changeRoutes } from "./files/change-routes.ts";
import { copyRoutes } from "./files/copy-routes.ts";
import { createRoutes } from "./files/create-routes.ts";
import { downloadRoutes } from "./files/download-routes.ts";
import { previewRoutes } from "./files/preview-routes.ts";
import type { Route } from "./route.ts";
import { browseRoutes } from "./storage/browse-routes.ts";
import { trashRoutes } from "./storage/trash-routes.ts";
import { uploadsRouter } from "./storage/uploads-router.ts";
import { webHdfsRouter } from "./webhdfs/router.ts";

export interface FileMount {
  /** Empty for the embedded store. */
  readonly prefix: string;
  readonly files: Browsable;
  /** Where a copy may also go. */
  readonly other?: Browsable;
}

/** All that is served of one file system. */
export function fileEndpoints(
  { prefix, files, other }: FileMount,
  access: Access,
): { protocols: RequestHandler[]; routes: Route[] } {
  const fileSystem = (user: string): FileSystem => files.fileSystem(user);
  const routes = [
    ...browseRoutes(files),
    ...trashRoutes(files),
    ...changeRoutes(fileSystem),
    ...copyRoutes(files, other),
    ...createRoutes(fileSystem),
    ...previewRoutes(fileSystem),
    ...downloadRoutes(fileSystem, prefix),
    ...exampleRoutes(fileSystem),
  ];
  return {
    protocols: [webHdfsRouter(files, access, prefix), uploadsRouter(files.uploads, access, prefix)],
    routes: routes.map((route) => ({ ...route, path: prefix + route.path })),
  };
}
