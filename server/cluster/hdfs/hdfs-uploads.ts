import { HowdahError } from "../../../shared/errors.ts";
import type { FileContent } from "../../fs/file-system.ts";
import type { UploadRequest, UploadState } from "../../fs/store/uploads.ts";
import type { HdfsFileSystem } from "./hdfs-file-system.ts";

/** For a client that never heard the last answer. */
const REMEMBERED_MILLIS = 10 * 60_000;
const ABANDONED_MILLIS = 24 * 60 * 60_000;

interface Upload {
  readonly fs: HdfsFileSystem;
  readonly request: UploadRequest;
  readonly startTime: number;
  /** None once the upload is finished. */
  draft?: string;
  timer?: NodeJS.Timeout;
}

/** Resumable uploads to a cluster. Each grows as a hidden file, and takes its name when whole. */
export class HdfsUploads {
  readonly #fileSystem: (user: string) => HdfsFileSystem;
  readonly #uploads = new Map<string, Upload>();

  constructor(fileSystem: (user: string) => HdfsFileSystem) {
    this.#fileSystem = fileSystem;
  }

  async start(request: UploadRequest): Promise<void> {
    const fs = this.#fileSystem(request.user);
    const draft = await fs.startDraft(request.path, new Uint8Array(), {
      overwrite: request.overwrite,
    });
    this.#uploads.set(request.id, { fs, request, draft, startTime: Date.now() });
    await this.get(request.id);
  }

  /** HDFS's own length is the offset, and an upload that has all its bytes is finished here. */
  async get(id: string): Promise<UploadState> {
    const upload = this.#find(id);
    const { fs, request, draft, startTime } = upload;
    const offset = draft ? (await fs.status(draft)).length : request.size;
    if (draft && offset === request.size) {
      await fs.finishDraft(draft, request.path, request.overwrite);
      upload.draft = undefined;
    }
    clearTimeout(upload.timer);
    const patience = upload.draft ? ABANDONED_MILLIS : REMEMBERED_MILLIS;
    upload.timer = setTimeout(() => void this.cancel(id).catch(() => {}), patience).unref();
    return { ...request, offset, startTime };
  }

  async append(id: string, content: FileContent): Promise<number> {
    const { fs, draft } = this.#find(id);
    if (draft) await fs.append(draft, content);
    return (await this.get(id)).offset;
  }

  async cancel(id: string): Promise<void> {
    const { fs, draft, timer } = this.#find(id);
    clearTimeout(timer);
    this.#uploads.delete(id);
    if (draft) await fs.delete(draft);
  }

  /** The next server would not know them. */
  async close(): Promise<void> {
    await Promise.allSettled([...this.#uploads.keys()].map((id) => this.cancel(id)));
  }

  #find(id: string): Upload {
    const upload = this.#uploads.get(id);
    if (upload) return upload;
    throw new HowdahError("notFound", "This upload was cancelled or has expired. Start it again.");
  }
}
