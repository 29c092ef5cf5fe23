import { readFile } from "node:fs/promises";
import path from "node:path";
import { Command } from "commander";
import { HowdahError } from "../../../shared/errors.ts";
import type { Setting } from "../../../shared/job-request.ts";
import type { JobReport } from "../../../shared/report/job-report.ts";
import { serverUrlOf } from "../../client/connection.ts";
import type { JobSpec } from "../../client/job-spec.ts";
import { JobPrinter } from "./job-printer.ts";

// What `howdah run` and `howdah streaming` share: Hadoop's generic options, and running the job.

const INTERRUPTED = 130;

export interface LaunchFlags {
  D?: string[];
  conf?: string[];
  files?: string[];
  fs?: string;
  local?: boolean;
  replace?: boolean;
  json?: boolean;
  inspect?: string;
  data?: string;
}

export function repeated(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function launchCommand(name: string): Command {
  return new Command(name)
    .option("-D <name=value>", "set a property", repeated)
    .option("--conf <file>", "read properties from a Hadoop configuration file", repeated)
    .option("--files <a,b>", "side files; PATH#NAME gives one another name", repeated)
    .option(
      "--fs <uri>",
      "the file system: hdfs://CLUSTER, a server's URL, or file:/// for the local disk",
    )
    .option("--local", "run on the local disk, with no server")
    .option("--replace", "if the job succeeds, move an existing output to the trash")
    .option("--json", "print the result as JSON on standard output")
    .option("--data <dir>", "the data folder of the server to use");
}

/** Commander has no single-dash long flags, and Hadoop has no others. */
export function parseHadoopStyle(command: Command, args: readonly string[]): Command {
  const longFlags = new Set(command.options.map(({ long }) => long)).add("--help");
  const rewritten = args.map((arg) => (longFlags.has(`-${arg}`) ? `-${arg}` : arg));
  return command
    .configureHelp({
      optionTerm: ({ flags }) => flags.replace(/^--(?!local|json|data|replace|inspect)/, "-"),
    })
    .parse(rewritten, { from: "user" });
}

/** Commas inside a glob's braces belong to the glob. */
export function splitAtCommas(list: string): string[] {
  return list.match(/(?:\{[^}]*\}|[^,])+/g) ?? [];
}

type OwnSpec = Omit<JobSpec, "conf"> & { readonly conf?: readonly Setting[] };

/** Gives the exit code. */
export async function launch(own: OwnSpec, flags: LaunchFlags): Promise<number> {
  const printer = new JobPrinter(flags.json ?? false);
  try {
    const spec: JobSpec = {
      ...own,
      fileSystem: flags.fs,
      replace: flags.replace,
      conf: [
        ...(await fileSettings(flags.conf ?? [])),
        ...(flags.D ?? []).map(toSetting),
        ...(own.conf ?? []),
      ],
      files: [...(flags.files ?? []).flatMap(splitAtCommas), ...(own.files ?? [])],
    };
    const isLocal = flags.local || /^(local$|file:)/.test(flags.fs ?? "");
    if (flags.inspect && !isLocal) {
      throw new HowdahError("illegalArgument", "--inspect works only with --local. Add that.");
    }
    const report = isLocal
      ? await (await import("./run-locally.ts")).runLocally(spec, printer, flags.inspect)
      : await runOnServer(spec, flags, printer);
    printer.finished(report);
    return report.state === "SUCCEEDED" ? 0 : 1;
  } catch (error) {
    if (error instanceof HowdahError) printer.refused(error.message);
    throw error;
  }
}

async function runOnServer(
  spec: JobSpec,
  flags: LaunchFlags,
  printer: JobPrinter,
): Promise<JobReport> {
  const { connect } = await import("../../client/index.ts");
  const howdah = await connect({ data: flags.data, url: serverUrlOf(flags.fs) });
  const job = await howdah.submit(spec);
  process.once("SIGINT", () => {
    console.error(`\nThe job goes on. To stop it: howdah job -kill ${job.id}`);
    process.exit(INTERRUPTED);
  });
  printer.submitted(job.id, job.url, (await job.details()).configuration);
  return job.wait((report) => printer.progress(report));
}

export function toSetting(text: string): Setting {
  const at = text.indexOf("=");
  if (at <= 0)
    throw new HowdahError("illegalArgument", `"${text}" sets nothing. Write it as NAME=VALUE.`);
  return { name: text.slice(0, at), value: text.slice(at + 1) };
}

async function fileSettings(files: readonly string[]): Promise<Setting[]> {
  const settings: Setting[] = [];
  for (const file of files) {
    const { parseConfXml } = await import("../../../server/formats/conf-xml.ts");
    const bytes = await readFile(file).catch(() => {
      throw new HowdahError(
        "fileNotFound",
        `Cannot read the -conf file ${path.resolve(file)}. Check the path.`,
      );
    });
    for (const { name, value, final } of parseConfXml(bytes, file)) {
      if (value !== "") settings.push({ name, value, final, source: path.basename(file) });
    }
  }
  return settings;
}
