import { userInfo } from "node:os";
import { HowdahError } from "../../shared/errors.ts";
import { printable } from "../../shared/printable.ts";
import type { BlockReport, FsckEntry, FsckReport } from "../../shared/storage-api.ts";
import { requestJson } from "../client/api.ts";
import { locate } from "./dfs/item.ts";
import { Mounts } from "./dfs/mounts.ts";

const FLAGS = ["-files", "-blocks", "-locations", "-racks", "-list-corruptfileblocks"];
const USAGE = `Usage: howdah fsck [PATH] [-files [-blocks [-locations | -racks]]] [-list-corruptfileblocks] [--data DIR]

Reads every replica below PATH, reports as \`hdfs fsck\` does, and heals what can be healed.`;

export async function main(args: string[]): Promise<number> {
  if (args.includes("--help") || args.includes("-help")) {
    console.log(USAGE);
    return 0;
  }
  const data = args.includes("--data") ? args.splice(args.indexOf("--data"), 2)[1] : undefined;
  const [typed = "/", ...unknown] = args.filter((arg) => !FLAGS.includes(arg));
  const mount = await new Mounts(undefined, data).for(typed);
  if (typed.startsWith("-") || unknown.length > 0 || !mount.server) {
    throw new HowdahError("illegalArgument", `fsck takes one path in Howdah's store.\n${USAGE}`);
  }
  const start = new Date();
  const { path, status } = await locate(mount, typed);
  if (!status) throw new HowdahError("fileNotFound", `Path '${path}' does not exist`);
  const flags = new Set(args);
  const report = await requestJson<FsckReport>(mount.server, "/api/fsck", {
    query: { path, files: flags.has("-files") },
  });
  const lines = flags.has("-list-corruptfileblocks")
    ? corruptFiles(report)
    : [
        `FSCK started by ${mount.server.user ?? userInfo().username} for path ${path} at ${start.toString()}`,
        ...report.entries.flatMap((entry) => describeEntry(entry, flags)),
        ...summary(report),
        `FSCK ended at ${new Date().toString()} in ${Date.now() - start.getTime()} milliseconds\n\n`,
        `The filesystem under path '${path}' is ${report.isHealthy ? "HEALTHY" : "CORRUPT"}`,
      ];
  console.log(printable(lines.join("\n")));
  return report.isHealthy ? 0 : 1;
}

function liveVolumes({ replicas }: BlockReport): string[] {
  return replicas.filter(({ state }) => state === "good").map(({ volume }) => volume);
}

function lostBlocks({ blocks }: FsckEntry): BlockReport[] {
  return blocks.filter((block) => liveVolumes(block).length === 0);
}

function corruptFiles({ path, entries }: FsckReport): string[] {
  const lines = entries.flatMap((entry) =>
    lostBlocks(entry).map(({ name }) => `${name}\t${entry.status.path}`),
  );
  const heading = lines.length > 0 ? [`The list of corrupt files under path '${path}' are:`] : [];
  return [
    ...heading,
    ...lines,
    `The filesystem under path '${path}' has ${lines.length} CORRUPT files`,
  ];
}

function describeEntry({ status, blocks }: FsckEntry, flags: ReadonlySet<string>): string[] {
  const { path, length, replication } = status;
  if (status.type === "DIRECTORY") return [`${path} <dir>`];
  const problems = blocks
    .flatMap((block) => problemOf(block, replication) ?? [])
    .map((problem) => `${path}: ${problem}`);
  if (!flags.has("-files")) return problems;
  const heading = `${path} ${length} bytes, replicated: replication=${replication}, ${blocks.length} block(s): ${problems.length > 0 ? "" : " OK"}`;
  if (!flags.has("-blocks")) return [heading, ...problems];
  const details = blocks.map((block, index) => {
    const live = liveVolumes(block).map((name) =>
      flags.has("-racks") ? `/default-rack/${name}` : name,
    );
    const places = flags.has("-locations") || flags.has("-racks") ? `  [${live.join(", ")}]` : "";
    return `${index}. ${block.name} len=${block.length} ${live.length > 0 ? `Live_repl=${live.length}${places}` : "MISSING!"}`;
  });
  return [heading, ...problems, ...details, ""];
}

function problemOf(block: BlockReport, replication: number): string | undefined {
  const live = liveVolumes(block).length;
  const bad = block.replicas.filter(({ state }) => state !== "good");
  const where = bad.map(({ volume, state }) => ` The replica on ${volume} is ${state}.`).join("");
  if (live === 0)
    return `${bad.some(({ state }) => state === "corrupt") ? "CORRUPT" : "MISSING"} block ${block.name} of ${block.length} B.${where}`;
  if (live >= replication) return where ? `${block.name}:${where}` : undefined;
  return ` Under replicated ${block.name}. Target Replicas is ${replication} but found ${live} live replica(s).${where}`;
}

function summary(report: FsckReport): string[] {
  const { blocks, length, missingBlocks, corruptBlocks, goodReplicas, missingReplicas } = report;
  const decimal = (value: number): string =>
    Number.isInteger(value) ? value.toFixed(1) : String(Number(value.toPrecision(7)));
  const share = (count: number, whole = blocks): string =>
    whole > 0 ? `${count} (${decimal((100 * count) / whole)} %)` : String(count);
  const stars = "  ********************************";
  const damage = [
    stars,
    `  CORRUPT FILES:\t${report.entries.filter((entry) => lostBlocks(entry).length > 0).length}`,
    ...(missingBlocks > 0 ? [`  MISSING BLOCKS:\t${missingBlocks}`] : []),
    ...(corruptBlocks > 0 ? [`  CORRUPT BLOCKS: \t${corruptBlocks}`] : []),
    stars,
  ];
  return [
    `\nStatus: ${report.isHealthy ? "HEALTHY" : "CORRUPT"}`,
    ` Number of data-nodes:\t${report.volumes}`,
    " Number of racks:\t\t1",
    ` Total dirs:\t\t\t${report.folders}`,
    " Total symlinks:\t\t0",
    "\nReplicated Blocks:",
    ` Total size:\t${length} B`,
    ` Total files:\t${report.files}`,
    ` Total blocks (validated):\t${blocks}${blocks > 0 ? ` (avg. block size ${Math.floor(length / blocks)} B)` : ""}`,
    ...(report.isHealthy ? [] : damage),
    ` Minimally replicated blocks:\t${share(blocks - missingBlocks - corruptBlocks)}`,
    ` Over-replicated blocks:\t${share(report.overReplicatedBlocks)}`,
    ` Under-replicated blocks:\t${share(report.underReplicatedBlocks)}`,
    ` Default replication factor:\t${report.defaultReplication}`,
    ` Average block replication:\t${decimal(goodReplicas / (blocks || 1))}`,
    ` Missing blocks:\t\t${missingBlocks}`,
    ` Corrupt blocks:\t\t${corruptBlocks}`,
    ` Missing replicas:\t\t${share(missingReplicas, goodReplicas + missingReplicas)}`,
  ];
}
