import { isErrorKind, messageOf } from "../../../../shared/errors.ts";
import type { CreateOutcome } from "../../../../shared/storage-api.ts";
import { findFreePath } from "../files/api.ts";
import type { Upload } from "./upload.ts";

/** Sends some files, and leaves each one's fate in its state. */
export async function attempt(batch: readonly Upload[], onChange: () => void): Promise<void> {
  for (const upload of batch) upload.state = "sending";
  const outcomes = batch.length > 1 ? await attemptTogether(batch) : undefined;
  for (const [index, upload] of batch.entries()) {
    if (outcomes) settle(upload, outcomes[index]);
    // Alone, a file waits for a lost connection, and one that cannot be read stops no other.
    else if (upload.state !== "cancelled") await attemptAlone(upload, onChange);
  }
}

async function attemptTogether(batch: readonly Upload[]): Promise<CreateOutcome[] | undefined> {
  try {
    for (const upload of batch) await choosePath(upload);
    return await (await import("./send.ts")).sendTogether(batch);
  } catch {
    return undefined;
  }
}

async function attemptAlone(upload: Upload, onChange: () => void): Promise<void> {
  const controller = new AbortController();
  upload.abort = () => controller.abort();
  try {
    await choosePath(upload);
    await (await import("./send.ts")).send(upload, controller.signal, onChange);
    settle(upload, {});
  } catch (error) {
    settle(upload, { error: messageOf(error), exists: isErrorKind(error, "alreadyExists") });
  }
}

async function choosePath(upload: Upload): Promise<void> {
  if (upload.ifTaken !== "rename") return;
  Object.assign(upload, { path: await findFreePath(upload.path), ifTaken: "ask" });
}

/** A file that arrived is said to have, even if it was cancelled too late. */
function settle(upload: Upload, { error, exists }: CreateOutcome): void {
  if (error === undefined) {
    Object.assign(upload, { state: "done", sent: upload.size });
  } else if (upload.state !== "cancelled") {
    const isConflict = exists && upload.ifTaken === "ask";
    Object.assign(
      upload,
      isConflict
        ? { state: "conflict", sent: 0, resumeUrl: undefined }
        : { state: "failed", problem: error },
    );
  }
}
