import { buffer } from "node:stream/consumers";
import { finished } from "node:stream/promises";
import { TestCluster } from "../e2e/hadoop/cluster/test-cluster.ts";
import { Connection } from "../server/cluster/connection.ts";
import { readClusterConfig } from "../server/cluster/site/cluster-config.ts";
import type { FileSystem } from "../server/fs/file-system.ts";
import { asMillis, asRatio, report, timed } from "./support/bench.ts";
import { withServer } from "./support/server.ts";
import { gigabytes, inParallel, SMALL_CONTENT } from "./support/transfers.ts";

const LANES = 16;
/** Fewer than elsewhere, since HDFS takes minutes over 10,000. */
const SMALL_FILES = 1000;

const WORK: Readonly<Record<string, (fs: FileSystem) => Promise<unknown>>> = {
  "1 GB up": (fs) => fs.create("/bench/large", gigabytes(1)),
  "1 GB down": async (fs) => finished((await fs.open("/bench/large")).resume()),
  "1,000 small files created": (fs) =>
    inParallel(SMALL_FILES, LANES, (index) => fs.create(`/bench/small/${index}`, SMALL_CONTENT)),
  "1,000 small files listed": (fs) => fs.list("/bench/small"),
  "1,000 small files read": (fs) =>
    inParallel(SMALL_FILES, LANES, async (index) => buffer(await fs.open(`/bench/small/${index}`))),
};

/** The same WebHDFS client against Howdah, then against the cluster of `npm run hadoop`. */
export async function run(): Promise<void> {
  const own = await withServer(({ howdah }) => timesOn(howdah.fs));
  const cluster = await TestCluster.start();
  const connection = new Connection(readClusterConfig({ hadoopConf: cluster.conf }, {}));
  const real = await timesOn(connection.fileSystem()).finally(() => cluster.stop());
  Object.keys(WORK).forEach((what, index) => {
    report(
      what,
      asMillis(own[index]),
      `HDFS ${asMillis(real[index])}`,
      asRatio(real[index] / own[index]),
    );
  });
}

async function timesOn(fs: FileSystem): Promise<number[]> {
  const times: number[] = [];
  for (const work of Object.values(WORK)) times.push(await timed(() => work(fs)));
  return times;
}
