import { setTimeout } from "node:timers/promises";
import type { Ownership } from "../../../server/fs/file-system.ts";
import { HowdahError } from "../../../shared/errors.ts";
import type { StorageReport } from "../../../shared/storage-api.ts";
import { requestJson } from "../../client/api.ts";
import { parseCount, UsageError, type Arguments, type DfsCommands } from "./command.ts";
import { isFolder, pathError, type Item } from "./item.ts";
import { parseModeChange } from "./mode-change.ts";
import { LOCAL } from "./mounts.ts";
import type { Shell } from "./shell.ts";

const POLL_MS = 200;

export const ATTRIBUTES: DfsCommands = {
  chmod: {
    usage: "[-R] <MODE[,MODE]... | OCTALMODE> <path> ...",
    summary: "Change permissions, as in 640, 1777, u+x or go-w",
    operands: [2],
    hasDashedOperands: true,
    run(shell, args) {
      const change = parseModeChange(args.operands.shift()!);
      return changeEach(shell, args, "permissions", async (item) => {
        const permission = change(parseInt(item.status.permission, 8), isFolder(item)).toString(8);
        if (permission !== item.status.permission)
          await item.fs.setPermission(item.path, permission);
      });
    },
  },
  chown: {
    usage: "[-R] [OWNER][:[GROUP]] <path> ...",
    summary: "Change the owner, the group or both",
    operands: [2],
    run(shell, args) {
      const typed = args.operands.shift()!;
      const [owner, group, extra] = typed.split(":").map((name) => name || undefined);
      if (extra || !(owner || group))
        throw new UsageError(`'${typed}' does not match expected pattern for [owner][:group].`);
      return handOver(shell, args, { owner, group });
    },
  },
  chgrp: {
    usage: "[-R] GROUP <path> ...",
    summary: "Change the group",
    operands: [2],
    run: (shell, args) => handOver(shell, args, { group: args.operands.shift() }),
  },
  setrep: {
    usage: "[-R] [-w] <rep> <path> ...",
    summary: "Set the replication of files, or of all below a folder; -w waits for the replicas",
    operands: [2],
    async run(shell, args) {
      const replication = parseCount(args.operands.shift()!, "replication", 1);
      const changed: Item[] = [];
      const change = async (item: Item): Promise<string | undefined> => {
        if (isFolder(item)) return undefined;
        await item.fs.setReplication(item.path, replication);
        changed.push(item);
        return `Replication ${replication} set: ${item.shown}`;
      };
      await shell.each(args.operands, change, true);
      if (!args.has("w") || changed.length === 0) return;
      const reachable = Math.min(replication, await nodeCount(changed[0]));
      if (reachable < replication)
        shell.warn(
          `waiting only for ${reachable}, as a volume holds one replica. Add more with --volumes.`,
        );
      await shell.together(changed, async (item) => {
        await waitForReplicas(item, reachable);
        return `Waiting for ${item.shown} ... done`;
      });
    },
  },
};

function changeEach(
  shell: Shell,
  args: Arguments,
  what: string,
  change: (item: Item) => Promise<void>,
): Promise<void> {
  const explained = (item: Item): Promise<void> =>
    change(item).catch((error: unknown) => {
      throw error instanceof HowdahError
        ? new HowdahError(error.kind, `changing ${what} of '${item.shown}': ${error.message}`)
        : error;
    });
  return shell.each(args.operands, explained, args.has("R"));
}

function handOver(shell: Shell, args: Arguments, { owner, group }: Ownership): Promise<void> {
  return changeEach(shell, args, "ownership", async ({ fs, path, status }) => {
    const changes = {
      owner: owner === status.owner ? undefined : owner,
      group: group === status.group ? undefined : group,
    };
    if (changes.owner || changes.group) await fs.setOwner(path, changes);
  });
}

async function nodeCount({ fs, server }: Item): Promise<number> {
  if (!server) return fs === LOCAL.fs ? 1 : Infinity;
  const { volumes } = await requestJson<StorageReport>(server, "/api/storage");
  return volumes.filter(({ state }) => state === "online").length;
}

async function waitForReplicas(item: Item, count: number): Promise<void> {
  for (; ; await setTimeout(POLL_MS)) {
    const blocks = await item.fs.blockLocations(item.path);
    if (blocks.some(({ corrupt }) => corrupt))
      throw pathError(item, "A block has no good replica. Run `howdah fsck`.");
    if (blocks.every(({ hosts }) => hosts.length === count)) return;
  }
}
