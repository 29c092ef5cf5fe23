import { pipeline } from "node:stream/promises";
import type { BusboyHeaders } from "@fastify/busboy";
import type { Request } from "express";
import { HowdahError } from "../../shared/errors.ts";
import { paced } from "../jobs/paced.ts";

export interface FormFile {
  /** For a plain field, which counts as a file too, the field's own. */
  readonly name: string;
  readonly bytes: Buffer;
}

/** The parts of a multipart form, in memory. */
export async function formFiles(request: Request, limitMib: number): Promise<FormFile[]> {
  if (!(Number(request.get("Content-Length")) <= limitMib * 2 ** 20)) {
    const message = `This needs a Content-Length of at most ${limitMib} MiB. Send fewer files at once.`;
    throw new HowdahError("badRequest", message);
  }
  const { Busboy } = await import("@fastify/busboy");
  const parts: { name: string; chunks: Buffer[] }[] = [];
  try {
    const form = new Busboy({ headers: request.headers as BusboyHeaders, isPartAFile: () => true });
    form.on("file", (field, content, name) => {
      const chunks: Buffer[] = [];
      parts.push({ name: name || field, chunks });
      content.on("data", (chunk) => chunks.push(chunk)).on("error", (error) => form.destroy(error));
    });
    await pipeline(request.iterator({ destroyOnReturn: false }), form);
  } catch {
    throw new HowdahError("badRequest", "Send multipart/form-data, as `curl -F file=@NAME` does.");
  }
  const files: FormFile[] = [];
  for (const { name, chunks } of parts) files.push({ name, bytes: await join(chunks) });
  return files;
}

/** Buffer.concat would hold up the server for a large file. */
async function join(chunks: Buffer[]): Promise<Buffer> {
  const bytes = Buffer.allocUnsafe(chunks.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for await (const chunk of paced(chunks.splice(0))) at += chunk.copy(bytes, at);
  return bytes;
}
