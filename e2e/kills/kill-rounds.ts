import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { FsckReport } from "../../shared/storage-api.ts";
import { removeFolder, temporaryFolder, TestServer } from "../support/howdah.ts";
import { eventually } from "../support/jobs.ts";
import { childrenOf, expectEnded, expectNoTemporaryFiles, signal } from "../support/leftovers.ts";
import type { Actor, Random } from "./actor.ts";
import { Submitter } from "./submitter.ts";
import { Trasher } from "./trasher.ts";
import { Writer } from "./writer.ts";

const CUT_OFF = /^(No server answers|The connection|The server's answer was cut)/;

export type Tally = Record<string, number>;

/** Kills a busy server and its tasks until `kills` are done, and checks all after each restart. */
export async function killRounds(
  kills: number,
  seed: number,
  onRound?: (tally: Tally) => void,
): Promise<Tally> {
  const generator = xoroshiro128plus(seed);
  const random: Random = (limit) => uniformInt(generator, 0, limit - 1);
  const disks = temporaryFolder();
  const volumes = ["a", "b"].map((name) => path.join(disks, name));
  const server = await TestServer.start("--volumes", volumes.join(","));
  try {
    const writers = [0, 1].map((index) => new Writer(server, `/writer${index}`, random));
    const submitters = [0, 1].map((index) => new Submitter(server, `/jobs${index}`, index === 0));
    const trasher = new Trasher(server);
    for (const each of [...submitters, trasher]) await each.prepare();
    const actors = [...writers, ...submitters, trasher];
    const done = { serverKills: 0, taskKills: 0 };
    const total = (counts: number[]) => counts.reduce((sum, count) => sum + count, 0);
    const tally = (): Tally => ({
      ...done,
      fileChanges: total(writers.map((writer) => writer.acknowledged)),
      trashMoves: trasher.acknowledged,
      succeeded: total(submitters.map(({ endings }) => endings.succeeded)),
      succeededAfterRestart: total(submitters.map(({ endings }) => endings.succeededAfterRestart)),
      failedWithReason: total(submitters.map(({ endings }) => endings.failedWithReason)),
    });

    while (done.serverKills + done.taskKills < kills) {
      const [taskKills] = await Promise.all([
        strike(server, random, submitters[random(submitters.length)]),
        ...actors.map(actUntilKilled),
      ]);
      done.taskKills += taskKills;
      done.serverKills += 1;
      await server.resume();
      const unfinished = "/api/jobs?state=NEW,RUNNING";
      await eventually(
        "the queued jobs ran",
        async () => (await server.json(unfinished)).total === 0,
      );
      await Promise.all(actors.map((actor) => actor.verify()));
      await expectNoTemporaryFiles(server, volumes);
      await expectCleanBlocks(server, disks);
      onRound?.(tally());
    }
    // Only the server's own log counts, as esbuild prints a trace when its parent dies mid-build.
    assert.deepEqual(server.stderr.match(/^\{"level".*/gm), null);
    return tally();
  } finally {
    await server.stop();
    removeFolder(disks);
  }
}

/** Kills some of the server's children, then the server, and gives how many children it hit. */
async function strike(server: TestServer, random: Random, aim: Submitter): Promise<number> {
  let hits = 0;
  for (let left = random(8); left > 0; left--) {
    await setTimeout(random(300));
    const children = await childrenOf(server);
    if (children.length > 0 && signal(children[random(children.length)], "SIGKILL")) hits += 1;
  }
  await setTimeout(random(1000));
  const children = await childrenOf(server);
  // A commit takes milliseconds, so chance alone would rarely hit one.
  if (random(3) === 0) {
    await new Promise<void>((resolve) => (aim.onNearCommit = resolve));
    await setTimeout(random(30));
  }
  await server.halt("SIGKILL");
  await expectEnded(children);
  return hits;
}

async function actUntilKilled(actor: Actor): Promise<void> {
  try {
    for (;;) await actor.act();
  } catch (error) {
    if (!CUT_OFF.test((error as Error).message)) throw error;
  }
}

/** Every replica is good, and soon no other block file is left. */
async function expectCleanBlocks(server: TestServer, disks: string): Promise<void> {
  const report: FsckReport = await server.json("/api/fsck");
  assert.deepEqual([report.isHealthy, report.entries], [true, []]);
  await eventually("orphaned blocks were collected", () => {
    const names = readdirSync(disks, { recursive: true, encoding: "utf8" });
    return names.filter((name) => name.includes("blk_")).length === report.goodReplicas;
  });
}
