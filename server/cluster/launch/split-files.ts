import type { InputSlice } from "../../../shared/job-events.ts";
import { DataOutput } from "../../formats/sequence-file/data-output.ts";

//   job.split         = "SPL", int 1, then for each: class name, path, long start, long length
//   job.splitmetainfo = "META-SPL", vint 1, vint count, then for each: vint host count, hosts,
//                       vlong offset in job.split, vlong length
const VERSION = 1;

export interface LocatedSplit extends InputSlice {
  readonly hosts: readonly string[];
}

export function splitFiles(splits: readonly LocatedSplit[]): { data: Buffer; index: Buffer } {
  const [data, index] = [new DataOutput(), new DataOutput()];
  data.write(Buffer.from("SPL"));
  data.int(VERSION);
  index.write(Buffer.from("META-SPL"));
  index.vint(VERSION);
  index.vint(splits.length);
  for (const { path, start, length, hosts } of splits) {
    index.vint(hosts.length);
    for (const host of hosts) index.text(host);
    index.vint(data.length);
    // The length only weighs the split, so one past a vint's range may be cut to it.
    index.vint(Math.min(length, 2 ** 31 - 1));
    data.text("org.apache.hadoop.mapred.FileSplit");
    data.text(path);
    data.long(start);
    data.long(length);
  }
  return { data: data.drain(), index: index.drain() };
}
