#!/usr/bin/env node
import { HowdahError } from "../../shared/errors.ts";
import { printable } from "../../shared/printable.ts";

interface Subcommand {
  readonly summary: string;
  /** Loaded on use, so that no command waits for another's imports. Gives the exit code. */
  load(): Promise<{ main: (args: string[]) => Promise<number> }>;
}

const SUBCOMMANDS: Readonly<Record<string, Subcommand>> = {
  serve: { summary: "start the server and open its pages", load: () => import("./serve.ts") },
  dfs: { summary: "work with files, as `hdfs dfs` does", load: () => import("./dfs/index.ts") },
  fsck: { summary: "check the stored blocks, and heal them", load: () => import("./fsck.ts") },
  backup: { summary: "copy all files and history to a folder", load: () => import("./backup.ts") },
  run: {
    summary: "run a TypeScript or JavaScript job, or an example",
    load: () => import("./run.ts"),
  },
  streaming: {
    summary: "run scripts as a job, as Hadoop Streaming does",
    load: () => import("./streaming.ts"),
  },
  job: {
    summary: "list, inspect and kill jobs, as `mapred job` does",
    load: () => import("./job.ts"),
  },
  jar: { summary: "run a Java job on the attached cluster", load: () => import("./jar.ts") },
  doctor: { summary: "check a Hadoop cluster's services", load: () => import("./doctor.ts") },
  driver: { summary: "run a script that chains jobs", load: () => import("./driver.ts") },
  examples: {
    summary: "list the examples, or store one's sample data",
    load: () => import("./examples.ts"),
  },
};

function usage(): string {
  const lines = Object.entries(SUBCOMMANDS).map(
    ([name, { summary }]) => `  ${name.padEnd(11)}${summary}`,
  );
  return `Usage: howdah COMMAND [--help]\n\n${lines.join("\n")}`;
}

async function dispatch([name = "--help", ...args]: string[]): Promise<number> {
  if (Object.hasOwn(SUBCOMMANDS, name)) return (await SUBCOMMANDS[name].load()).main(args);
  if (name === "--version" || name === "version") {
    console.log((await import("../../package.json", { with: { type: "json" } })).default.version);
    return 0;
  }
  if (["--help", "-help", "-h", "help"].includes(name)) {
    console.log(usage());
    return 0;
  }
  throw new HowdahError("illegalArgument", `"${name}" is not a command.\n${usage()}`);
}

// A reader such as `head` may close the pipe early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
  process.exit();
});

try {
  process.exitCode = await dispatch(process.argv.slice(2));
} catch (error) {
  console.error(error instanceof HowdahError ? `howdah: ${printable(error.message)}` : error);
  process.exitCode = 1;
}
