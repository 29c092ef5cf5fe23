import { mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import type { TestServer } from "../e2e/support/howdah.ts";
import { withServer } from "./support/server.ts";
import { command, drain, reportWithStall } from "./support/stalls.ts";
import { SMALL_CONTENT, zipOf } from "./support/transfers.ts";

const SIZES = [2000, 20_000];
const FILES_IN_FOLDER = 20;

/** In this order, as some work on what others leave. `.` is a local folder. */
const COMMANDS = [
  "dfs -put ./tree /tree",
  "dfs -get /tree ./copy",
  "dfs -ls -R /tree",
  "dfs -du /tree",
  "dfs -count /tree/*",
  "dfs -find /tree -name *7",
  "dfs -stat /tree/*/*{1,2,3}",
  "dfs -cat /tree/*/*",
  "dfs -text /tree/*/*",
  "dfs -getmerge /tree/* ./merged",
  "dfs -checksum /tree/*/*",
  "dfs -chmod -R 750 /tree",
  "dfs -chown -R ada /tree",
  "dfs -setrep 2 /tree",
  "dfs -cp /tree /copy",
  "dfs -mv /copy/*/* /copy",
  "dfs -rm -r /copy/*",
  "fsck /tree -files -blocks",
  "backup ./backup",
];

/** Commands and requests on a tree of small files, and on one ten times as large. */
export async function run(): Promise<void> {
  for (const size of SIZES) await withServer(({ server }) => timeTree(server, size));
}

async function timeTree(server: TestServer, size: number): Promise<void> {
  const paths = Array.from(
    { length: size },
    (_, index) => `/tree/d${Math.floor(index / FILES_IN_FOLDER)}/f${index}`,
  );
  for (const file of paths.map((each) => path.join(server.data, each))) {
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, SMALL_CONTENT);
  }
  const show = (what: string, work: () => Promise<unknown>): Promise<void> =>
    reportWithStall(server, `${size.toLocaleString("en")} files, ${what}`, work);
  for (const line of COMMANDS) {
    const words = line.split(" ").map((word) => word.replace(/^\./, () => server.data));
    await show(line, () => command(server, ...words));
  }
  const post = (url: string, body: object): Promise<unknown> => server.json(url, { body });
  await show("the trash listed", () => drain(server, "/api/trash"));
  await show("searched", () => drain(server, "/api/files/search?path=/&q=none"));
  await show("as a zip", () => zipOf(server, "/tree"));
  await show("copied", () => post("/api/files/copy", { source: "/tree", destination: "/second" }));
  await show("each moved to the trash", () => post("/api/trash", { paths }));
  await show("the trash emptied", () => post("/api/trash/empty", {}));
}
