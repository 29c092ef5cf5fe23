import path from "node:path";
import type { StreamingProgram } from "../../../shared/job-request.ts";
import type { JobConf } from "../../engine/conf/job-conf.ts";
import { interpreterOf, splitCommand } from "../../engine/streaming/command.ts";
import { commandOf, type Stage } from "../../engine/streaming/stages.ts";
import { FAILURE_PREFIX, PLAN_FILE } from "../task/protocol.ts";

// Hadoop starts each stage through one script, since it could not itself pass a variable with a
// space in it, nor a Chinese name under every locale.

/** Where a job's archive is unpacked, in a container's folder. */
export const ARCHIVE_LINK = "howdah";
export const SCRIPT_FILE = "run.sh";
export const TASK_FILE = "task.cjs";
/** Where a shipped Node is. */
export const NODE_LINK = "howdah-node";
const NODE_SHARE = 0.5;

const quoted = (word: string): string => `'${word.replaceAll("'", String.raw`'\''`)}'`;

export function stageCommand(stage: Stage): string {
  return `/bin/sh ${ARCHIVE_LINK}/${SCRIPT_FILE} ${stage}`;
}

/** `sideFiles` are in the archive as `files/0`, `files/1` and so on. */
function script(sideFiles: readonly string[], body: readonly string[]): string {
  return [
    "set -e",
    "container=$PWD",
    `archive=$container/${ARCHIVE_LINK}`,
    'mkdir "work.$$" && cd "work.$$"',
    ...sideFiles.flatMap((name, index) => [
      `mkdir -p ${quoted(`./${path.posix.dirname(name)}`)}`,
      `cp "$archive/files/${index}" ${quoted(`./${name}`)} && chmod 700 ${quoted(`./${name}`)}`,
    ]),
    ...body,
    "",
  ].join("\n");
}

export function streamingScript(
  program: StreamingProgram,
  folder: string,
  sideFiles: readonly string[],
): string {
  const variables = Object.entries({ PYTHONUTF8: "1", ...program.env }).map(([name, value]) =>
    quoted(`${name}=${value}`),
  );
  const cases = (["mapper", "combiner", "reducer"] as const).flatMap((stage) => {
    const command = commandOf(program, stage);
    if (command === undefined) return [];
    const [first, ...args] = splitCommand(command);
    const isSideFile = sideFiles.includes(path.posix.normalize(first));
    const [name, ...rest] = isSideFile
      ? [...interpreterOf(path.join(folder, first)), `./${first}`, ...args]
      : [first, ...args];
    const words = [...variables, `"$(find_program ${quoted(name)})"`, ...rest.map(quoted)];
    return `  ${stage}) exec env ${words.join(" ")} ;;`;
  });
  return script(sideFiles, [
    "# As on the embedded engine, /usr/bin/python means whatever Python there is.",
    "find_program() {",
    '  command -v "$1" || command -v "${1##*/}" ||',
    "    case ${1##*/} in python | python3) command -v python3 || command -v python ;; *) false ;; esac ||",
    '    echo "$1"',
    "}",
    "case $1 in",
    ...cases,
    "esac",
  ]);
}

export function moduleScript(conf: JobConf, isShipped: boolean, sideFiles: string[]): string {
  const node = conf.get("howdah.node.command")?.trim() || "node";
  const heap = (side: string): number =>
    Math.ceil(Number(conf.get(`mapreduce.${side}.memory.mb`)) * NODE_SHARE);
  const failure = JSON.stringify({
    message: `This node of the cluster has no Node.js 20 or later as "${node}". Install it on every node, or set howdah.node.command to its path there, or to an hdfs:// copy of it to ship with the job.`,
    isCertain: true,
    quotesNothing: true,
  });
  const shipped = `"$container/${NODE_LINK}"`;
  return script(sideFiles, [
    isShipped
      ? `for node in ${shipped}/*/bin/node ${shipped}/bin/node ${shipped}; do [ -f "$node" ] && break; done`
      : `node=${quoted(node)}`,
    'case $("$node" --version) in',
    "  v[2-9][0-9].*) ;;",
    `  *) printf '%s\\n' ${quoted(FAILURE_PREFIX + failure)} >&2; exit 127 ;;`,
    "esac",
    `case $1 in mapper) heap=${heap("map")} ;; *) heap=${heap("reduce")} ;; esac`,
    `exec "$node" --v8-pool-size=1 --max-old-space-size=$heap "$archive/${TASK_FILE}" "$archive/${PLAN_FILE}" 3>&1 1>&2`,
  ]);
}
