import path from "node:path";
import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { Connection } from "../../server/cluster/connection.ts";
import { readClusterConfig } from "../../server/cluster/site/cluster-config.ts";
import { WebHdfsFileSystem } from "../../server/fs/webhdfs/webhdfs-file-system.ts";
import { describeFileSystem } from "../support/file-system-contract.ts";
import { howdah, TestServer } from "../support/howdah.ts";
import { cluster, CONF, freshFolder, hdfs, startAttached, URI } from "./support.ts";

let server: TestServer;
beforeAll(async () => {
  server = await startAttached();
  return () => server.stop();
});

describeFileSystem("real HDFS", async () => ({ fs: hdfs, top: freshFolder(), stop() {} }));

describeFileSystem("real HDFS through the server", async () => ({
  fs: new WebHdfsFileSystem({ url: `${server.url}/cluster`, token: server.token }),
  top: freshFolder(),
  stop() {},
}));

test("the shell copies between the store and the cluster, and keeps the two apart", async () => {
  const top = freshFolder();
  const dfs = (...args: string[]) => server.howdah(["dfs", ...args]);
  await server.howdah(["dfs", "-put", "-", "/西游记.txt"], { input: "悟空\n" });
  await dfs("-mkdir", "-p", URI + top);
  expect((await dfs("-cp", "/西游记.txt", URI + top)).stderr).toBe("");
  expect(await text(await hdfs.open(`${top}/西游记.txt`))).toBe("悟空\n");
  expect((await dfs("-fs", URI, "-ls", top)).stdout).toContain(`${top}/西游记.txt`);
  expect((await dfs("-ls", top)).stderr).toContain("No such file");
  expect((await dfs("-ls", `hdfs://elsewhere${top}`)).stderr).toContain(`is not on ${URI}`);
  await dfs("-cp", `${URI}${top}/*.txt`, "/back.txt");
  expect((await dfs("-cat", "/back.txt")).stdout).toBe("悟空\n");
});

test("HDFS holds each user to its permissions", async () => {
  const top = freshFolder();
  await hdfs.mkdirs(top, { permission: "700" });
  const env = { HADOOP_USER_NAME: "ada" };
  const { stderr } = await server.howdah(["dfs", "-ls", URI + top], { env });
  expect(stderr).toContain("Permission denied: user=ada");
});

test("the explorer's routes page, search, measure, trash and restore", async () => {
  const top = freshFolder();
  for (const name of ["b.txt", "A.csv", "z/deep/Report.txt"]) {
    await hdfs.create(`${top}/${name}`, Buffer.from(name));
  }
  const api = async (route: string, body?: object) =>
    (
      await server.fetch(
        `/cluster/api/${route}`,
        body && { method: "POST", body: JSON.stringify(body) },
      )
    ).json();
  const names = (entries) => entries.map((entry) => entry.path.slice(top.length + 1));
  expect(names((await api(`files/page?path=${top}`)).entries)).toEqual(["z", "A.csv", "b.txt"]);
  expect(names((await api(`files/page?path=${top}&filter=*.TXT`)).entries)).toEqual(["b.txt"]);
  const found = await api(`files/search?path=${top}&q=report`);
  expect([names(found.entries), found.isComplete]).toEqual([["z/deep/Report.txt"], true]);
  expect(names((await api(`files/usage?path=${top}`)).children)[0]).toBe("z");

  const [{ to }] = await api("trash", { paths: [`${top}/z`] });
  expect((await api("trash")).items).toContainEqual(
    expect.objectContaining({ path: to, originalPath: `${top}/z` }),
  );
  await api("trash/restore", { paths: [to] });
  expect((await hdfs.status(`${top}/z/deep/Report.txt`)).length).toBe(17);
});

test("HTTPS works with the cluster's own certificate, and says what it lacks without", async () => {
  const namenode = ["nn1", "nn2"]
    .map((id) => `https://${cluster.config.site.get(`dfs.namenode.https-address.mycluster.${id}`)}`)
    .join();
  const connect = (hadoopCa?: string) =>
    new Connection(readClusterConfig({ namenode, hadoopCa }, {})).fileSystem();
  const [file, fs] = [`${freshFolder()}/f`, connect(path.join(CONF, "ca.pem"))];
  await fs.create(file, Buffer.from("secret"));
  expect(await text(await fs.open(file))).toBe("secret");
  await expect(connect().status(file)).rejects.toThrow("Give its CA with --hadoop-ca");
});

test("doctor finds every service, and which of each pair is active", async () => {
  const { code, stdout } = await howdah(["doctor", "--hadoop-conf", CONF, "--json"]);
  const seen = JSON.parse(stdout).map(
    (check) => `${check.service} ${check.state} ${check.version}`,
  );
  expect(code).toBe(0);
  expect(seen).toEqual(
    expect.arrayContaining([
      "NameNode ok 3.4.2",
      "NameNode standby 3.4.2",
      "DataNode ok undefined",
      "ResourceManager ok 3.4.2",
      "ResourceManager standby 3.4.2",
      "JobHistory ok 3.4.2",
    ]),
  );
  await expect(hdfs.status("/howdah-doctor")).rejects.toMatchObject({ kind: "fileNotFound" });
});
