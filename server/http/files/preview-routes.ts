import { pipeline } from "node:stream/promises";
import { z } from "zod";
import type { ByteSource } from "../../../shared/bytes.ts";
import { HowdahError } from "../../../shared/errors.ts";
import { PREVIEW_VIEWS } from "../../../shared/preview.ts";
import { IMAGE_HEAD_BYTES, imageType } from "../../formats/preview/image-type.ts";
import { Previewer } from "../../formats/preview/previewer.ts";
import { byteSourceOf } from "../../fs/byte-source.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import { packagePath } from "../../package-root.ts";
import { closeSignal } from "../close-signal.ts";
import { defineRoute, type Route } from "../route.ts";
import { absolutePath } from "../storage/browse-routes.ts";

const count = z.coerce.number().int().min(0);

export function previewRoutes(fileSystemOf: (user: string) => FileSystem): Route[] {
  const previewer = new Previewer(packagePath("dist/preview-decoder.js"));
  return [
    defineRoute({
      method: "get",
      path: "/api/preview",
      summary: "One page of a file, decoded: text, a table or hex",
      query: z.object({
        path: absolutePath,
        offset: count.optional(),
        before: z.union([z.literal("end"), count]).optional(),
        origin: count.optional(),
        as: z.enum(PREVIEW_VIEWS).optional(),
        encoding: z.string().optional(),
        header: z.stringbool().optional(),
      }),
      async handle({ user, query: { path: file, ...options }, response }) {
        const signal = closeSignal(response);
        const source = await openFile(fileSystemOf(user), file);
        return previewer.preview({ source, path: file, options, signal });
      },
    }),
    defineRoute({
      method: "get",
      path: "/api/preview/image",
      summary: "An image file with its media type, in a form that cannot run",
      query: z.object({ path: absolutePath }),
      async handle({ user, query: { path: file }, response }) {
        const fs = fileSystemOf(user);
        const type = imageType(await (await openFile(fs, file)).read(0, IMAGE_HEAD_BYTES), file);
        if (!type) throw new HowdahError("illegalArgument", `${file} is not an image.`);
        const content = await fs.open(file);
        // An SVG runs no script inside <img>; these keep it from running when opened on its own.
        response.attachment().type(type);
        response.set(
          "Content-Security-Policy",
          "sandbox; default-src 'none'; style-src 'unsafe-inline'",
        );
        await pipeline(content, response);
      },
    }),
  ];
}

async function openFile(fs: FileSystem, file: string): Promise<ByteSource> {
  const status = await fs.status(file);
  if (status.type === "FILE") return byteSourceOf(fs, status);
  throw new HowdahError("illegalArgument", `${file} is a folder. Choose a file in it.`);
}
