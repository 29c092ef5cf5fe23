import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { on } from "node:events";
import { buffer } from "node:stream/consumers";
import { WebSocket } from "ws";
import { Howdah } from "../../apps/client/howdah.ts";
import { TASK_GROUP } from "../../shared/counters.ts";
import { foldEvents } from "../../shared/report/fold.ts";
import type { JobReport } from "../../shared/report/job-report.ts";
import { totalCounters } from "../../shared/report/totals.ts";
import type { TestServer } from "../support/howdah.ts";
import { readText, WORD_COUNT } from "../support/jobs.ts";
import { tusUpload } from "../support/uploads.ts";

const MAPS = 4;

export interface ClassSize {
  readonly students: number;
  readonly watchers: number;
  readonly uploads: number;
  /** Of each upload, and roughly of each student's input. */
  readonly bytes: number;
}

/** All submit at once, each their own input, while others watch and upload. Gives the reports. */
export async function classroom(server: TestServer, size: ClassSize): Promise<JobReport[]> {
  const { fs } = new Howdah(server);
  const students = Array.from({ length: size.students }, (_, index) => ({
    name: `student${index}`,
    lines: Math.floor(size.bytes / 6) + index,
  }));
  for (const { name, lines } of students)
    await fs.create(`/in/${name}`, Buffer.from("a b a\n".repeat(lines)));

  const upload = async (index: number) => {
    const bytes = randomBytes(size.bytes);
    await tusUpload(server, `/uploads/${index}`, bytes);
    assert(bytes.equals(await buffer(await fs.open(`/uploads/${index}`))), "An upload changed");
  };
  const study = async ({ name, lines }: (typeof students)[number], index: number) => {
    const splitSize = String(Math.ceil((lines * 6) / MAPS));
    const conf = [{ name: "mapreduce.input.fileinputformat.split.maxsize", value: splitSize }];
    const body = { program: WORD_COUNT, inputs: [`/in/${name}`], output: "out", conf };
    const { id } = await server.json("/api/jobs", { body, query: { "user.name": name } });
    const watchers = Math.ceil((size.watchers - index) / size.students);
    const reports = await Promise.all(Array.from({ length: watchers }, () => watch(server, id)));
    for (const report of reports) {
      const { MAP_INPUT_RECORDS, MAP_OUTPUT_RECORDS } = totalCounters(report)[TASK_GROUP];
      assert.deepEqual(
        [report.state, MAP_INPUT_RECORDS, MAP_OUTPUT_RECORDS],
        ["SUCCEEDED", lines, 3 * lines],
      );
    }
    assert.equal(
      await readText(fs, `/user/${name}/out/part-r-00000`),
      `a\t${2 * lines}\nb\t${lines}\n`,
    );
    return reports[0];
  };

  const [reports] = await Promise.all([
    Promise.all(students.map(study)),
    ...Array.from({ length: size.uploads }, (_, index) => upload(index)),
  ]);
  assert.equal(server.stderr, "");
  return reports;
}

/** Follows a job as its page does. */
async function watch(server: TestServer, id: string): Promise<JobReport> {
  const socket = new WebSocket(`${server.url}/api/events?job=${id}&token=${server.token}`);
  let report: JobReport | undefined;
  for await (const [message] of on(socket, "message")) {
    report = foldEvents(report, JSON.parse(String(message)).events);
    if (report.finishTime) break;
  }
  return report!;
}
