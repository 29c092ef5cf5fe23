import { toBase64 } from "@exodus/bytes/base64.js";
import { Upload as TusUpload, type DetailedError } from "tus-js-client";
import { HowdahError } from "../../../../shared/errors.ts";
import { fromErrorResponse } from "../../../../shared/remote-exception.ts";
import type { CreateOutcome } from "../../../../shared/storage-api.ts";
import { here, UPLOADS_URL } from "../files/api.ts";
import { sendJson } from "../http.ts";
import { serverUrl } from "../server-url.ts";
import { type Upload } from "./upload.ts";

/** Quick at first, then every five seconds for ten minutes. */
const RETRY_DELAYS = [200, 1000, 2000, ...Array<number>(120).fill(5000)];

/** A server that stops loses only the request that it was in. */
const CHUNK_BYTES = 128 * 2 ** 20;
/** The server has another offset, or still holds the connection that was lost. */
const WORTH_RETRYING = new Set([409, 423, 502, 503, 504]);

/** For small files, where a request costs more than the bytes in it. */
export async function sendTogether(uploads: readonly Upload[]): Promise<CreateOutcome[]> {
  const files = uploads.map(async ({ path, file, ifTaken }) => ({
    path,
    overwrite: ifTaken === "replace",
    base64: toBase64(new Uint8Array(await file.arrayBuffer())),
  }));
  return sendJson("POST", here("/api/files/create"), { files: await Promise.all(files) });
}

/** Sends one file by the tus protocol, going on from where a lost connection or a closed tab left it. */
export function send(upload: Upload, signal: AbortSignal, onChange: () => void): Promise<void> {
  const { file, path } = upload;
  const overwrite = String(upload.ifTaken === "replace");
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const tus = new TusUpload(file, {
      endpoint: serverUrl(UPLOADS_URL),
      uploadUrl: upload.resumeUrl,
      metadata: { path, overwrite },

      chunkSize: CHUNK_BYTES,
      fingerprint: async () =>
        JSON.stringify([serverUrl(UPLOADS_URL), path, overwrite, file.size, file.lastModified]),

      removeFingerprintOnSuccess: true,
      retryDelays: RETRY_DELAYS,
      onUploadUrlAvailable: () => (upload.resumeUrl = tus.url ?? undefined),
      onProgress(sent) {
        if (signal.aborted) return;
        Object.assign(upload, { sent, state: "sending" });
        onChange();
      },
      onShouldRetry({ originalResponse }) {
        if (
          signal.aborted ||
          (originalResponse && !WORTH_RETRYING.has(originalResponse.getStatus()))
        )
          return false;
        upload.state = "reconnecting";
        onChange();
        // To the browser, a file that has changed or gone looks like a lost connection.
        file
          .slice(0, 1)
          .arrayBuffer()
          .catch(() => {
            void tus.abort();
            reject(new HowdahError("io", "The file has changed or cannot be read. Drop it again."));
          });
        return true;
      },
      onSuccess: () => resolve(),
      onError: (error) => reject(explain(error)),
    });
    signal.addEventListener("abort", () => {
      // The server also clears what it is never told to drop.
      tus.abort(true).catch(() => {});
      reject(signal.reason as Error);
    });
    takeUpEarlier(tus).then(() => signal.aborted || tus.start(), reject);
  });
}

/** A finished upload is passed over: its file may have been changed or deleted since. */
async function takeUpEarlier(tus: TusUpload): Promise<void> {
  for (const earlier of await tus.findPreviousUploads()) {
    const headers = { "Tus-Resumable": "1.0.0" };
    const answer = await fetch(earlier.uploadUrl!, { method: "HEAD", headers }).catch(
      () => undefined,
    );
    if (answer?.headers.get("Upload-Offset") === String(earlier.size))
      localStorage.removeItem(earlier.urlStorageKey);
    else if (answer) tus.resumeFromPreviousUpload(earlier);
  }
}

function explain(error: Error): HowdahError {
  const response = (error as DetailedError).originalResponse;
  return response
    ? fromErrorResponse(response.getStatus(), response.getBody())
    : new HowdahError("io", "The server cannot be reached. Try again once it is back.");
}
