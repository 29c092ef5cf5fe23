import { mapOutputCodecOf } from "../conf/io-formats.ts";
import { keyCodec } from "../records/key-codec.ts";
import { valueCodec } from "../records/value-codec.ts";
import type { RecordCodecs } from "../shuffle/groups.ts";
import { RunFiles } from "../shuffle/run-files.ts";
import type { Attempt } from "./attempt.ts";
import type { Emitter, Program } from "./program.ts";

/** What the stages of one attempt work with. */
export interface Task {
  readonly attempt: Attempt;
  readonly program: Program;
  readonly codecs: RecordCodecs;
  readonly files: RunFiles;
  /** To the job's output. */
  readonly emitter: Emitter;
}

/** The same for all of a process's attempts, like the sort buffer that holds them. */
let codecs: RecordCodecs | undefined;

export async function openTask(
  attempt: Attempt,
  program: Program,
  emitter: Emitter,
): Promise<Task> {
  codecs ??= { key: keyCodec(program.shape), value: valueCodec(program.shape.value) };
  const files = new RunFiles(attempt, await mapOutputCodecOf(attempt.conf)?.load());
  return { attempt, program, codecs, files, emitter };
}
