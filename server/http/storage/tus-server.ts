import type { Readable } from "node:stream";
import { DataStore, Server, Upload } from "@tus/server";
import { ERROR_KINDS, HowdahError } from "../../../shared/errors.ts";
import { toRemoteException } from "../../../shared/remote-exception.ts";
import type { ResumableUploads } from "../../fs/browsable.ts";
import { UPLOAD_LIFETIME_MS } from "../../fs/store/uploads.ts";

export function createTusServer(
  path: string,
  uploads: ResumableUploads,
  userOf: (request: Request) => string,
): Server {
  return new Server({
    path,
    datastore: new UploadStore(uploads),
    relativeLocation: true,
    allowedOrigins: () => false,
    getFileIdFromRequest: (request) => /\/uploads\/(\w+)\/?(\?|$)/.exec(request.url)?.[1],
    onUploadCreate: async (request, { metadata }) => ({
      metadata: { ...metadata, user: userOf(request) },
    }),
    onResponseError: (_request, error) =>
      error instanceof HowdahError
        ? {
            status_code: ERROR_KINDS[error.kind].status,
            body: JSON.stringify(toRemoteException(error)),
          }
        : undefined,
  });
}

class UploadStore extends DataStore {
  override extensions = ["creation", "creation-with-upload", "termination", "expiration"];
  readonly #uploads: ResumableUploads;

  constructor(uploads: ResumableUploads) {
    super();
    this.#uploads = uploads;
  }

  override async create(upload: Upload): Promise<Upload> {
    const { path, user, overwrite } = upload.metadata ?? {};
    if (!path)
      throw new HowdahError(
        "badRequest",
        "Give the file's whole path as `path` in Upload-Metadata.",
      );
    await this.#uploads.start({
      id: upload.id,
      user: user!,
      path,
      overwrite: overwrite === "true",
      size: upload.size!,
    });
    return upload;
  }

  override async getUpload(id: string): Promise<Upload> {
    const { size, offset, path, overwrite, startTime } = await this.#uploads.get(id);
    const metadata = { path, overwrite: String(overwrite) };
    return new Upload({
      id,
      size,
      offset,
      metadata,
      creation_date: new Date(startTime).toISOString(),
    });
  }

  /** When a connection is lost the stream just ends, so what arrived is kept. */
  override write(stream: Readable, id: string): Promise<number> {
    return this.#uploads.append(id, stream);
  }

  override remove(id: string): Promise<void> {
    return this.#uploads.cancel(id);
  }

  override getExpiration(): number {
    return UPLOAD_LIFETIME_MS;
  }
}
