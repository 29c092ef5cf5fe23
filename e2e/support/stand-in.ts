import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import path from "node:path";
import { formatConfXml } from "../../server/formats/conf-xml.ts";
import { removeFolder, temporaryFolder } from "./howdah.ts";

/** One server in the place of all of a cluster's services, and the flags that attach to it. */
export async function startStandIn(listener: RequestListener) {
  const server = createServer(listener).listen(0, "127.0.0.1");
  await once(server, "listening");
  const value = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const services = [
    "dfs.namenode.http-",
    "yarn.resourcemanager.webapp.",
    "mapreduce.jobhistory.webapp.",
  ];
  const properties = [
    { name: "fs.defaultFS", value: "hdfs://stand-in" },
    ...services.map((service) => ({ name: `${service}address`, value })),
  ];
  const folder = temporaryFolder();
  writeFileSync(path.join(folder, "core-site.xml"), formatConfXml(properties));
  return {
    flags: ["--hadoop-conf", folder],
    silence: () => server.close().closeAllConnections(),
    close() {
      this.silence();
      removeFolder(folder);
    },
  };
}
