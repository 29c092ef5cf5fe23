import { z } from "zod";
import { HowdahError } from "../../../shared/errors.ts";
import { freePath } from "../../../shared/free-path.ts";
import { baseName, joinPath } from "../../../shared/paths.ts";
import type { Browsable } from "../../fs/browsable.ts";
import { copyTree } from "../../fs/copy.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { pacer } from "../../fs/pacer.ts";
import { statusIfExists } from "../../fs/walk.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";
import { changeEach, manyPaths } from "../storage/change-each.ts";

/** Each may be a folder, with lanes of its own. */
const TREES_AT_ONCE = 8;

const across = z.boolean().optional().describe("From the store to the cluster, or the reverse.");

export function copyRoutes(files: Browsable, other?: Browsable): Route[] {
  function endsOf(user: string, isAcross = false): [source: FileSystem, target: FileSystem] {
    const source = files.fileSystem(user);
    if (!isAcross) return [source, source];
    if (other) return [source, other.fileSystem(user)];
    throw new HowdahError("unsupported", "There is no cluster to copy to. See --hadoop-conf.");
  }

  return [
    defineRoute({
      method: "post",
      path: "/api/files/copy",
      summary: "Copy a file or a folder",
      body: z.object({
        source: absolutePath,
        destination: absolutePath.describe("The copy's own path, which must be free."),
        across,
      }),
      handle({ user, body }) {
        const [fs, target] = endsOf(user, body.across);
        return copyTree(fs, body.source, body.destination, target);
      },
    }),
    defineRoute({
      method: "post",
      path: "/api/files/copy-into",
      summary: "Copy files and folders into a folder",
      body: z.object({
        paths: manyPaths,
        folder: absolutePath,
        keepBoth: z.boolean().optional().describe("A name that is taken gets a number."),
        across,
      }),
      async handle({ user, body }) {
        const [fs, target] = endsOf(user, body.across);
        const wanted = body.paths.map((path) => joinPath(body.folder, baseName(path)));
        const copies = body.keepBoth ? await freePaths(target, wanted) : wanted;
        const copy = async (from: string, index: number): Promise<string> => {
          await copyTree(fs, from, copies[index], target);
          return copies[index];
        };
        return changeEach(body.paths, copy, TREES_AT_ONCE);
      },
    }),
  ];
}

/** Chosen one after another, since search results can hold namesakes. */
async function freePaths(fs: FileSystem, wanted: readonly string[]): Promise<string[]> {
  const chosen = new Set<string>();
  const isTaken = async (path: string): Promise<boolean> =>
    chosen.has(path) || (await statusIfExists(fs, path)) !== undefined;
  const pace = pacer();
  for (const path of wanted) {
    chosen.add(await freePath(path, isTaken));
    await pace();
  }
  return [...chosen];
}
