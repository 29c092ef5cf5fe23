import { send } from "../../server/fs/webhdfs/http.ts";
import type { TestServer } from "./howdah.ts";

/** One whole file in one request, as the explorer sends a small one. */
export async function tusUpload(
  server: TestServer,
  path: string,
  bytes: Buffer,
  overwrite = false,
) {
  const headers = {
    Authorization: `Bearer ${server.token}`,
    "Tus-Resumable": "1.0.0",
    "Upload-Length": bytes.length,
    "Upload-Metadata": `path ${Buffer.from(path).toString("base64")},overwrite ${btoa(String(overwrite))}`,
    "Content-Type": "application/offset+octet-stream",
  };
  (
    await send(new URL(`${server.url}/api/uploads`), { method: "POST", headers, body: bytes })
  ).resume();
}
