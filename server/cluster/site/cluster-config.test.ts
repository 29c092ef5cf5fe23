import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { formatConfXml } from "../../formats/conf-xml.ts";
import { readClusterConfig } from "./cluster-config.ts";

/** A name that ends in ! is final. */
function folderWith(files: Record<string, Record<string, string>>, below = "") {
  const home = mkdtempSync(path.join(tmpdir(), "howdah-site-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  mkdirSync(path.join(home, below), { recursive: true });
  for (const [file, values] of Object.entries(files)) {
    const properties = Object.entries(values).map(([name, value]) => ({
      name: name.replace("!", ""),
      value,
      final: name.endsWith("!"),
    }));
    writeFileSync(path.join(home, below, `${file}-site.xml`), formatConfXml(properties));
  }
  return home;
}

const read = (files, options = {}, env = {}) =>
  readClusterConfig({ hadoopConf: folderWith(files), ...options }, env);

test.each(["fs.defaultFS", "fs.default.name"])(
  "a tutorial's %s gives the default ports",
  (name) => {
    const hadoopConf = folderWith({ core: { [name]: " hdfs://master:9000/ " } }, "etc/hadoop");
    expect(readClusterConfig({ hadoopConf }, { HADOOP_USER_NAME: "ada" })).toMatchObject({
      info: { uri: "hdfs://master:9000", user: "ada" },
      nameNodes: ["http://master:9870"],
      resourceManagers: ["http://master:8088"],
      historyServer: "http://master:19888",
    });
  },
);

test("resolves a nameservice and a pair of ResourceManagers, with HTTPS", () => {
  const config = read({
    core: { "fs.defaultFS": "hdfs://mycluster", domain: "example.org" },
    hdfs: {
      "dfs.http.policy": "HTTPS_ONLY",
      "dfs.ha.namenodes.mycluster": "a, b",
      "dfs.namenode.https-address.mycluster.a": "a.${domain}:1",
      "dfs.namenode.https-address.mycluster.b": "0.0.0.0:2",
      "dfs.namenode.rpc-address.mycluster.b": "b.${domain}:8020",
    },
    yarn: {
      "yarn.resourcemanager.ha.enabled": "true",
      "yarn.resourcemanager.ha.rm-ids": "x,y",
      "yarn.resourcemanager.hostname.x": "x",
      "yarn.resourcemanager.webapp.address.y": "y:3",
    },
    mapred: { "mapreduce.jobhistory.address": "history:10020" },
  });
  expect(config).toMatchObject({
    nameNodes: ["https://a.example.org:1", "https://b.example.org:2"],
    resourceManagers: ["http://x:8088", "http://y:3"],
    historyServer: "http://history:19888",
  });
});

test("later files win, unless a value is final or they give none", () => {
  const { site } = read(
    {
      core: { "fs.defaultFS": "hdfs://n", open: "core", "fixed!": "core", kept: "core" },
      mapred: { open: "/home/${user.name}", fixed: "mapred", kept: "" },
    },
    {},
    { HADOOP_USER_NAME: "ada" },
  );
  expect(["open", "fixed", "kept"].map((name) => site.get(name))).toEqual([
    "/home/ada",
    "core",
    "core",
  ]);
});

test("URLs win over the files, and need none", () => {
  const options = { namenode: "a:9870/, https://b:9871", jobhistory: "http://h:1/" };
  const expected = { nameNodes: ["http://a:9870", "https://b:9871"], historyServer: "http://h:1" };
  expect(readClusterConfig(options, {})).toMatchObject({ ...expected, info: { uri: "hdfs://a" } });
  expect(read({ core: { "fs.defaultFS": "viewfs://v" } }, options)).toMatchObject(expected);
});

test("says what is wrong, and repeats no password", () => {
  expect(() => read({})).toThrow("There is no core-site.xml");
  expect(() => read({ core: {} })).toThrow("fs.defaultFS is file:///");
  const given = (options) => () => readClusterConfig({ namenode: "a:1", ...options }, {});
  expect(given({ namenode: "hdfs://a:8020" })).toThrow("is not a web address");
  expect(given({ namenode: "http://ada:hunter2@a" })).toThrow('"http://a" is not');
  expect(given({ hadoopCa: import.meta.dirname })).toThrow("no PEM certificate");
  expect(given({ hadoopCommand: "no-such-hadoop" })).toThrow("is not a command");
});
