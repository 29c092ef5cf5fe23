import type { StreamingProgram } from "../../../shared/job-request.ts";

export type Stage = "mapper" | "combiner" | "reducer";

const IDENTITY_CLASS = /^(org\.apache\.hadoop\.mapred\.lib\.)?Identity(Mapper|Reducer)$/;

export function isAggregate({ reducer }: StreamingProgram): boolean {
  return reducer?.toLowerCase() === "aggregate";
}

/** Nothing where the stage is no script: it is left out, Hadoop's identity class, or `aggregate`. */
export function commandOf(program: StreamingProgram, stage: Stage): string | undefined {
  const command = program[stage];
  if (command === undefined || IDENTITY_CLASS.test(command)) return undefined;
  return stage !== "mapper" && isAggregate(program) ? undefined : command;
}
