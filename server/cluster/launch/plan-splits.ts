import pLimit from "p-limit";
import type { ByteSource } from "../../../shared/bytes.ts";
import type { FileStatus } from "../../../shared/file-status.ts";
import { textOptionsOf } from "../../engine/conf/io-formats.ts";
import type { PreparedJob } from "../../engine/plan/prepare-job.ts";
import { planSplits } from "../../engine/plan/splits.ts";
import { codecForPath } from "../../formats/codecs/index.ts";
import { readHeader } from "../../formats/sequence-file/header.ts";
import { canCutBytes, encodingOf, LONGEST_BOM } from "../../formats/text/encoding.ts";
import { byteSourceOf } from "../../fs/byte-source.ts";
import type { FileSystem } from "../../fs/file-system.ts";
import type { NodeSplit } from "../task/protocol.ts";
import { cannotRun } from "./refusals.ts";
import type { LocatedSplit } from "./split-files.ts";

const FILES_AT_ONCE = 16;

export type ClusterSplit = LocatedSplit & NodeSplit;

/** The embedded engine's own splits, each with the hosts that hold its first block. */
export async function planClusterSplits(job: PreparedJob, fs: FileSystem): Promise<ClusterSplit[]> {
  const limit = pLimit(FILES_AT_ONCE);
  const inspected = job.files.map(({ status }) =>
    limit(async () => [status.path, await inspect(job, fs, status)] as const),
  );
  const files = new Map(await Promise.all(inspected).finally(() => limit.clearQueue()));
  const splits = await planSplits(job.files, job.format, job.conf, ({ status }) => ({
    ...files.get(status.path)!.source,
    close: () => {},
  }));
  if (splits.length === 0) throw cannotRun("its input is empty", "Add some files");
  return splits.map(([{ path, start, length }]) => {
    const { blocks, classes } = files.get(path)!;
    const hosts = blocks.findLast(({ offset }) => offset <= start)?.hosts ?? [];
    return { path, start, length, hosts, classes };
  });
}

interface Inspected extends Pick<NodeSplit, "classes"> {
  readonly source: ByteSource;
  readonly blocks: readonly { readonly offset: number; readonly hosts: readonly string[] }[];
}

async function inspect(job: PreparedJob, fs: FileSystem, file: FileStatus): Promise<Inspected> {
  const whole = byteSourceOf(fs, file);
  const [head, blocks] = await Promise.all([
    whole.read(0, LONGEST_BOM),
    fs.blockLocations(file.path),
  ]);
  const source: ByteSource = {
    length: file.length,
    read: async (offset, length) =>
      offset === 0 && length === LONGEST_BOM ? head : whole.read(offset, length),
  };
  if (job.format.records === "sequenceFile") {
    const { key, value } = await readHeader(source, file.path);
    return { source, blocks, classes: [key.className, value.className] };
  }
  const { encoding: label, delimiter } = textOptionsOf(job.conf, file.path);
  const named = encodingOf(new Uint8Array(), label);
  const encoding = codecForPath(file.path) ? named : encodingOf(head, label);
  if (encoding === named && canCutBytes(encoding, delimiter)) return { source, blocks };
  throw cannotRun(
    `${file.path} is ${encoding.toUpperCase()}, which Hadoop would not cut into the right records`,
    "Save all of the input as UTF-8",
  );
}
