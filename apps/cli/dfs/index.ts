import { ARRANGING } from "./arranging.ts";
import { ATTRIBUTES } from "./attributes.ts";
import { parseArguments, UsageError, type DfsCommands } from "./command.ts";
import { COPYING } from "./copying.ts";
import { INSPECTING } from "./inspecting.ts";
import { MEASURING } from "./measuring.ts";
import { Mounts } from "./mounts.ts";
import { READING } from "./reading.ts";
import { Shell } from "./shell.ts";

const COMMANDS: DfsCommands = {
  ...INSPECTING,
  ...MEASURING,
  ...READING,
  ...COPYING,
  ...ARRANGING,
  ...ATTRIBUTES,
};
/** Old names that tutorials still use. */
const ALIASES: Readonly<Record<string, string[]>> = {
  "-lsr": ["-ls", "-R"],
  "-rmr": ["-rm", "-r"],
  "-dus": ["-du", "-s"],
};
/** Java's exit code -1. */
const BAD_USAGE = 255;
const INTERRUPTED = 130;
const SYNOPSIS = "Usage: howdah dfs [-D name=value] [-fs URI] [--data DIR]";

export async function main(words: string[]): Promise<number> {
  // Leaving by `exit` clears away half-written local files.
  process.once("SIGINT", () => process.exit(INTERRUPTED));
  const conf = new Map<string, string>();
  const data = takeGenericOptions(words, conf);
  const [typed = "", ...rest] =
    words.length > 0 && Object.hasOwn(ALIASES, words[0])
      ? [...ALIASES[words[0]], ...words.slice(1)]
      : words;
  if (["-help", "--help", "-h", "-usage"].includes(typed)) {
    console.log(help(rest.map((name) => name.replace(/^-/, ""))));
    return 0;
  }
  const name = typed.slice(1);
  if (!typed.startsWith("-") || !Object.hasOwn(COMMANDS, name)) {
    const hint = Object.hasOwn(COMMANDS, typed)
      ? `\nDid you mean -${typed}?  This command begins with a dash.`
      : `\n${help([])}`;
    console.error(typed ? `${typed}: Unknown command${hint}` : help([]));
    return BAD_USAGE;
  }
  const command = COMMANDS[name];
  const shell = new Shell(name, new Mounts(conf.get("fs.defaultFS"), data), conf);
  try {
    await shell.attempt(() => command.run(shell, parseArguments(command, rest)));
    return shell.failures > 0 ? 1 : 0;
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    console.error(`${typed}: ${error.message}\n${SYNOPSIS} ${typed} ${command.usage}`);
    return BAD_USAGE;
  }
}

/** Takes them off the front of `words`, and gives the data folder. */
function takeGenericOptions(words: string[], conf: Map<string, string>): string | undefined {
  let data: string | undefined;
  while (/^(-D.*|-fs|--data)$/s.test(words[0] ?? "")) {
    const flag = words.shift()!;
    const value = /^-D./.test(flag) ? flag.slice(2) : (words.shift() ?? "");
    if (flag === "--data") data = value;
    else if (flag === "-fs") conf.set("fs.defaultFS", value);
    else conf.set(value.split("=", 1)[0], value.slice(value.indexOf("=") + 1));
  }
  return data;
}

function help(chosen: readonly string[]): string {
  const known = chosen.filter((name) => Object.hasOwn(COMMANDS, name));
  const entries = (known.length > 0 ? known : Object.keys(COMMANDS).sort()).map(
    (name) => `  -${name} ${COMMANDS[name].usage}\n      ${COMMANDS[name].summary}`,
  );
  return `${SYNOPSIS} COMMAND\n\n${entries.join("\n")}`;
}
