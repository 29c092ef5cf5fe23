import { userInfo } from "node:os";
import { finished } from "node:stream/promises";
import { TestCluster } from "../e2e/hadoop/cluster/test-cluster.ts";
import { TestServer } from "../e2e/support/howdah.ts";
import { readClusterConfig } from "../server/cluster/site/cluster-config.ts";
import type { FileSystem } from "../server/fs/file-system.ts";
import { readWhole } from "../server/fs/small-files.ts";
import { WebHdfsFileSystem } from "../server/fs/webhdfs/webhdfs-file-system.ts";
import { asMillis, asRatio, medianMillis, report } from "./support/bench.ts";
import { gigabytes, inParallel, SMALL_CONTENT, SMALL_FILES } from "./support/transfers.ts";

const LANES = 16;
const WARM_UP_FILES = 2000;

interface Work {
  readonly what: string;
  readonly runs: number;
  run(fs: FileSystem, folder: string, files: number): Promise<unknown>;
}

const WORK: readonly Work[] = [
  {
    what: "1 GB up",
    runs: 3,
    run: (fs, folder, files) =>
      fs.create(`${folder}/large`, gigabytes(files / SMALL_FILES), { overwrite: true }),
  },
  {
    what: "1 GB down",
    runs: 3,
    run: async (fs, folder) => finished((await fs.open(`${folder}/large`)).resume()),
  },
  {
    what: "10,000 small files created",
    runs: 1,
    run: (fs, folder, files) =>
      inParallel(files, LANES, (index) => fs.create(`${folder}/small/${index}`, SMALL_CONTENT)),
  },
  { what: "10,000 small files listed", runs: 15, run: (fs, folder) => fs.list(`${folder}/small`) },
  {
    what: "10,000 small files read",
    runs: 3,
    run: (fs, folder, files) =>
      inParallel(files, LANES, async (index) =>
        readWhole(await fs.open(`${folder}/small/${index}`)),
      ),
  },
];

/**
 * One plain WebHDFS client, which follows every redirect, against Howdah and against real HDFS.
 * Howdah syncs each file before it answers, and HDFS does not.
 */
export async function run(): Promise<void> {
  const server = await TestServer.start("--auth", "simple");
  const own = await timesAt(server.url).finally(() => server.stop());
  const cluster = await TestCluster.startHdfs();
  const active = readClusterConfig({ hadoopConf: cluster.conf }, {}).nameNodes.at(-1)!;
  const real = await timesAt(active).finally(() => cluster.stop());
  WORK.forEach(({ what }, index) => {
    const [mine, theirs] = [own[index], real[index]];
    report(what, asMillis(mine), `HDFS ${asMillis(theirs)}`, asRatio(theirs / mine));
  });
}

async function timesAt(url: string): Promise<number[]> {
  const fs = new WebHdfsFileSystem({ url, user: userInfo().username });
  const round = async (folder: string, files: number): Promise<number[]> => {
    const times: number[] = [];
    for (const work of WORK) {
      times.push(await medianMillis(work.runs, () => work.run(fs, folder, files)));
    }
    return times;
  };
  await round("/warm-up", WARM_UP_FILES);
  return round("/bench", SMALL_FILES);
}
