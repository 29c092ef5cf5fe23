import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import pidusage from "pidusage";
import { Howdah } from "../../apps/client/howdah.ts";
import { TestServer } from "../support/howdah.ts";
import { submit, WORD_COUNT } from "../support/jobs.ts";
import { childrenOf, expectNoTemporaryFiles } from "../support/leftovers.ts";
import { classroom } from "./classroom.ts";

// npm run test:load [-- JOBS]

const BATCH = 100;
const LANES = 2;
const [jobs = 10_000] = process.argv.slice(2).map(Number);

async function runClass(server: TestServer) {
  const start = Date.now();
  const reports = await classroom(server, { students: 30, watchers: 200, uploads: 20, bytes: 4e6 });
  for (const moment of ["submitTime", "startTime", "finishTime"] as const) {
    const seconds = reports.map((report) => (report[moment]! - start) / 1000);
    console.log(`30 jobs, ${moment}: from ${Math.min(...seconds)} s to ${Math.max(...seconds)} s`);
  }
}

async function footprint(server: TestServer) {
  const pid = server.process.pid!;
  const descriptors = `/proc/${pid}/fd`;
  return {
    megabytes: Math.round((await pidusage(pid)).memory / 2 ** 20),
    openFiles: existsSync(descriptors) ? readdirSync(descriptors).length : 0,
    children: (await childrenOf(server)).length,
  };
}

async function runMany(server: TestServer) {
  await new Howdah(server).fs.create("/small", Buffer.from("a b a\n"));
  const footprints = [];
  for (let done = 0; done < jobs;) {
    const end = done + BATCH;
    const lane = async () => {
      while (done < end) {
        const job = await submit(server, {
          program: WORD_COUNT,
          inputs: ["/small"],
          output: `/many/${done++}`,
        });
        assert.equal((await job.wait()).state, "SUCCEEDED");
      }
    };
    await Promise.all(Array.from({ length: LANES }, lane));
    await expectNoTemporaryFiles(server);
    footprints.push(await footprint(server));
    console.log(`After ${done} jobs:`, footprints.at(-1));
  }
  // The first tenth fills the caches.
  const [early, last] = [footprints[Math.floor(footprints.length / 10)], footprints.at(-1)!];
  assert(last.megabytes < early.megabytes * 1.5, "Memory grew");
  assert(last.openFiles < early.openFiles + 20, "Files were left open");
}

for (const run of [runClass, runMany]) {
  const server = await TestServer.start();
  await run(server).finally(() => server.stop());
}
pidusage.clear();
