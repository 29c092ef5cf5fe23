import { userInfo } from "node:os";
import { text as readText } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { checkCluster } from "../../server/cluster/doctor.ts";
import { exchange } from "../../server/fs/webhdfs/http.ts";
import { TestServer } from "../support/howdah.ts";
import { cluster, freshFolder } from "./support.ts";

const TOP = freshFolder();
const BODY = "0123456789".repeat(300);
/** What two right answers may differ in. */
const OWN = new Set(["accessTime", "modificationTime", "fileId", "message", "names", "hosts"]);
const HADOOP_ONLY = /^(topologyPaths|typeQuota|ecPolicy|snapshot\w+)$/;

// They run in order, and each may build on those before.
const REQUESTS = `
PUT /d?op=MKDIRS
PUT /d?op=mkdirs&permission=700
PUT /d/f?op=CREATE&replication=1&blocksize=1024
PUT /d/f?op=CREATE
PUT /d/f?op=CREATE&overwrite=True&replication=1&blocksize=1024&permission=600
PUT /d?op=CREATE&overwrite=true
PUT /d/f/below?op=CREATE
PUT /d/f?op=MKDIRS
PUT /d/%E8%A5%BF%20a+b%25?op=CREATE&replication=1
PUT /d/g?op=CREATE&replication=1
GET /d/f?op=GETFILESTATUS
GET /d?op=GETFILESTATUS
GET /none?op=GETFILESTATUS
GET /d?op=LISTSTATUS
GET /d/f?op=LISTSTATUS
GET /none?op=LISTSTATUS
GET /d?op=LISTSTATUS_BATCH&startAfter=f
GET /d?op=GETCONTENTSUMMARY
GET /d/f?op=GETFILECHECKSUM
GET /d/g?op=GETFILECHECKSUM
GET /d?op=GETFILECHECKSUM
GET /d/f?op=GETFILEBLOCKLOCATIONS
GET /d/f?op=OPEN&offset=1020&length=10
GET /d/f?op=OPEN&offset=2995&length=100
GET /d/f?op=OPEN&offset=3000
GET /d/f?op=OPEN&offset=-1
GET /d?op=OPEN
GET /none?op=OPEN
GET /d?op=GETHOMEDIRECTORY
GET /d?op=GETTRASHROOT
GET /d/f?op=CHECKACCESS&fsaction=r--
GET /d/f?op=CHECKACCESS&fsaction=r--&user.name=ada
GET /d/f?op=OPEN&user.name=ada
PUT /d/x?op=MKDIRS&user.name=ada
GET /d?op=MKDIRS
PUT /a:b?op=MKDIRS
POST /d/g?op=APPEND
POST /none?op=APPEND
POST /d/f?op=TRUNCATE&newlength=2048
POST /d/f?op=TRUNCATE&newlength=9999
PUT /d/f?op=SETPERMISSION&permission=640
PUT /d/f?op=SETPERMISSION&permission=999
PUT /d/f?op=SETOWNER&owner=ada&group=staff
PUT /d/f?op=SETTIMES&modificationtime=1000
PUT /d/f?op=SETREPLICATION&replication=1
PUT /d?op=SETREPLICATION&replication=2
PUT /none?op=RENAME&destination=${TOP}/x
PUT /d/f?op=RENAME&destination=${TOP}/d/g
PUT /d/f?op=RENAME&destination=${TOP}/none/x
PUT /d?op=RENAME&destination=${TOP}/d/inside
PUT /d/f?op=RENAME&destination=${TOP}/d/g&renameoptions=NONE
PUT /d/f?op=RENAME&destination=${TOP}
PUT /f?op=RENAME&destination=${TOP}/d/g&renameoptions=OVERWRITE
GET /d?op=LISTSTATUS
DELETE /none?op=DELETE
DELETE /d?op=DELETE
DELETE /d?op=DELETE&recursive=true`
  .trim()
  .split("\n");

let origins: string[];
beforeAll(async () => {
  const server = await TestServer.start("--auth", "simple");
  const active = (await checkCluster(cluster)).find(({ state }) => state === "ok")!;
  origins = [server.url, active.address];
  return () => server.stop();
});

async function answer(origin: string, request: string) {
  const [method, target] = request.split(" ");
  const user = target.includes("user.name") ? "" : `&user.name=${userInfo().username}`;
  const url = `${origin}/webhdfs/v1${TOP}${target}${user}`;
  let response = await exchange(new URL(url), { method }, (error) => error);
  if (response.statusCode === 307) {
    const body = method === "GET" ? undefined : Buffer.from(BODY);
    const location = new URL(response.resume().headers.location!);
    response = await exchange(location, { method, body }, (error) => error);
  }
  // Hadoop throws a subclass of its own in places, which clients treat alike.
  const text = (await readText(response))
    .replace("org.apache.hadoop.HadoopIllegal", "java.lang.Illegal")
    .replace("HadoopIllegal", "Illegal");
  const comparable = (key: string, value: unknown) =>
    HADOOP_ONLY.test(key) ? undefined : OWN.has(key) ? typeof value : value;
  return {
    status: response.statusCode,
    body: text.startsWith("{") ? JSON.parse(text, comparable) : text,
  };
}

test.each(REQUESTS)("Howdah answers %s as Hadoop does", async (request) => {
  const [ours, hadoops] = await Promise.all(origins.map((origin) => answer(origin, request)));
  expect(ours).toEqual(hadoops);
});
