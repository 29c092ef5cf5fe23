import { launch, launchCommand, parseHadoopStyle, type LaunchFlags } from "./job/launch.ts";

export async function main(args: string[]): Promise<number> {
  const command = launchCommand("howdah run")
    .description("Run a job, and print its progress and counters.")
    .usage("JOB INPUT... OUTPUT [options]")
    .option("--inspect [port]", "with --local: wait for a debugger, on port 9229 or --inspect=PORT")
    .argument("<job>", "a .ts or .js file, or an example's name, such as wordcount")
    .argument(
      "<paths...>",
      "input files, folders or globs, then an output folder that does not exist",
    );
  // Or a bare --inspect would take the next word as its port.
  const words = args.map((arg) => (arg === "--inspect" ? "--inspect=9229" : arg));
  const [job, ...paths] = parseHadoopStyle(command, words).args;
  if (paths.length < 2) command.error("error: give at least one input, then the output folder");
  return launch(
    { job, input: paths.slice(0, -1), output: paths.at(-1)! },
    command.opts<LaunchFlags>(),
  );
}
