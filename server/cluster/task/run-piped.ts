import { TASK_GROUP } from "../../../shared/counters.ts";
import { outputKindOf } from "../../engine/conf/io-formats.ts";
import { JobConf } from "../../engine/conf/job-conf.ts";
import { Groups } from "../../engine/shuffle/groups.ts";
import { RunCursor } from "../../engine/shuffle/run-cursor.ts";
import { RunFiles } from "../../engine/shuffle/run-files.ts";
import type { Attempt } from "../../engine/task/attempt.ts";
import { mapAndSort } from "../../engine/task/map-stage.ts";
import type { Program } from "../../engine/task/program.ts";
import { loadOutputFormat } from "../../engine/task/record-writers.ts";
import { openTaskWithOutput } from "../../engine/task/run-task.ts";
import type { Destination } from "../../engine/task/task-output.ts";
import type { PipeReader, PipeWriter } from "./pipe.ts";
import { PipedInput } from "./piped-input.ts";
import type { NodeSplit } from "./protocol.ts";
import { shuffledBlocks, ShuffleWriter, type WriteChunk } from "./shuffle.ts";

export interface Pipes {
  readonly input: PipeReader;
  readonly output: PipeWriter;
}

/** Runs one attempt with the engine's own stages, between Hadoop's reader, shuffle and writer. */
export async function runPiped(
  attempt: Attempt,
  program: Program,
  split: NodeSplit | undefined,
  pipes: Pipes,
): Promise<void> {
  const reducers = attempt.conf.number("mapreduce.job.reduces");
  const shuffle =
    split && reducers > 0 ? new ShuffleWriter(pipes.output, attempt.order.index, reducers) : null;
  const toOutput: WriteChunk = (name, chunk) => {
    pipes.output.put(Buffer.from(name));
    pipes.output.put(chunk);
  };
  const destination = await destinationOf(attempt, shuffle?.fileChunk ?? toOutput);
  const { task, output } = await openTaskWithOutput(attempt, program, destination);

  if (split) {
    const input = new PipedInput(attempt, split, pipes.input);
    if (shuffle) await mapAndSort({ ...task, files: new PipedRuns(attempt, shuffle) }, input);
    else await program.map(input, task.emitter);
  } else {
    const fragments = new RunCursor(shuffledBlocks(pipes.input, toOutput));
    const groups = new Groups(fragments, task.codecs, "groupParts");
    attempt.meter.watch(TASK_GROUP, () => ({
      REDUCE_INPUT_GROUPS: groups.groups,
      REDUCE_INPUT_RECORDS: groups.records,
    }));
    await program.reduce(groups, task.emitter);
  }
  output.close();
  pipes.output.flush();
}

/** Hadoop compresses text. A SequenceFile holds its compression inside. */
async function destinationOf(attempt: Attempt, write: WriteChunk): Promise<Destination<void>> {
  const conf = new JobConf(attempt.conf.entries);
  if (outputKindOf(conf) === "text") conf.set("mapreduce.output.fileoutputformat.compress", false);
  return {
    format: await loadOutputFormat(conf),
    create: (name) => ({
      write: (bytes) => (bytes.length > 0 ? write(name, bytes) : undefined),
      close: () => write(name, new Uint8Array()),
    }),
  };
}

/** Spills to Hadoop, in place of the disk. */
class PipedRuns extends RunFiles {
  readonly #shuffle: ShuffleWriter;
  readonly #attempt: Attempt;

  constructor(attempt: Attempt, shuffle: ShuffleWriter) {
    super(attempt, undefined);
    this.#attempt = attempt;
    this.#shuffle = shuffle;
  }

  override write(...[partitions, fill]: Parameters<RunFiles["write"]>): string {
    for (let partition = 0; partition < partitions; partition++) {
      fill(partition, (block) => {
        this.#shuffle.block(partition, block);
        this.#attempt.beat();
      });
    }
    return "";
  }
}
