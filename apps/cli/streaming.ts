import { statSync } from "node:fs";
import path from "node:path";
import { splitCommand } from "../../server/engine/streaming/command.ts";
import type { Setting } from "../../shared/job-request.ts";
import {
  launch,
  launchCommand,
  parseHadoopStyle,
  repeated,
  splitAtCommas,
  toSetting,
  type LaunchFlags,
} from "./job/launch.ts";

interface StreamingFlags extends LaunchFlags {
  input: string[];
  output: string;
  mapper?: string;
  combiner?: string;
  reducer?: string;
  file?: string[];
  cacheFile?: string[];
  cmdenv?: string[];
  jobconf?: string[];
  numReduceTasks?: string;
  inputformat?: string;
  outputformat?: string;
  partitioner?: string;
  lazyOutput?: boolean;
}

export async function main(args: string[]): Promise<number> {
  const command = launchCommand("howdah streaming")
    .description("Run scripts as a job, with Hadoop Streaming's flags.")
    .requiredOption("--input <path...>", "input files, folders or globs")
    .requiredOption("--output <path>", "an output folder that does not exist")
    .option("--mapper <command>", "by default, each record as it is")
    .option("--combiner <command>")
    .option("--reducer <command>", "or NONE, or aggregate; by default, each record as it is")
    .option("--file <file...>", "a side file")
    .option("--cacheFile <uri>", "a side file, as URI#NAME", repeated)
    .option("--cmdenv <name=value>", "a variable for the scripts", repeated)
    .option("--jobconf <name=value>", "the older spelling of -D", repeated)
    .option("--numReduceTasks <number>")
    .option("--inputformat <class>")
    .option("--outputformat <class>")
    .option("--partitioner <class>")
    .option("--lazyOutput", "make a part file only if it gets a record")
    .option("--verbose", "accepted, and has no effect");
  const flags = parseHadoopStyle(command, args).opts<StreamingFlags>();
  const { mapper, combiner, output, file = [], cacheFile = [], cmdenv = [], jobconf = [] } = flags;
  const reducer = flags.reducer === "NONE" ? undefined : flags.reducer;
  const env = Object.fromEntries(cmdenv.map(toSetting).map(({ name, value }) => [name, value]));
  const given = [...file, ...cacheFile];
  const shipped = [...given, ...(flags.files ?? []).flatMap(splitAtCommas)];
  return launch(
    {
      job: { mapper, combiner, reducer, env },
      input: flags.input.flatMap(splitAtCommas),
      output,
      conf: [...jobconf.map(toSetting), ...settingsOf(flags)],
      files: [...given, ...unshippedScripts([mapper, combiner, reducer], shipped)],
    },
    flags,
  );
}

function settingsOf(flags: StreamingFlags): Setting[] {
  const properties = {
    "mapreduce.job.reduces": flags.reducer === "NONE" ? "0" : flags.numReduceTasks,
    "mapreduce.job.inputformat.class": flags.inputformat,
    "mapreduce.job.outputformat.class": flags.outputformat,
    "mapreduce.job.partitioner.class": flags.partitioner,
    "mapreduce.output.lazyoutputformat.outputformat": flags.lazyOutput
      ? (flags.outputformat ?? "TextOutputFormat")
      : undefined,
  };
  return Object.entries(properties).flatMap(([name, value]) =>
    value === undefined ? [] : [{ name, value, source: "streaming flag" }],
  );
}

/** Hadoop's local runner finds a command's files in the current folder, so they go along here. */
function unshippedScripts(
  commands: readonly (string | undefined)[],
  shipped: readonly string[],
): string[] {
  const taken = new Set(shipped.map((spec) => path.basename(spec.split("#").at(-1)!)));
  return commands
    .flatMap((command) => splitCommand(command ?? ""))
    .map((word) => path.posix.normalize(word))
    .filter(
      (name) => !path.isAbsolute(name) && !name.startsWith("..") && !taken.has(name.split("/")[0]),
    )
    .filter(isFile)
    .map((name) => `${name}#${name}`);
}

/** A word of a command may be anything, such as a whole awk program. */
function isFile(word: string): boolean {
  try {
    return statSync(word).isFile();
  } catch {
    return false;
  }
}
