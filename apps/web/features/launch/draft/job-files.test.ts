import { expect, test, vi } from "vitest";
import { readJobFiles } from "./job-files.ts";

const NAMES = vi.hoisted(() => [
  "heatmap_mapper.py",
  "heatmap_reducer.py",
  "MapReduce-Map.sh",
  "MapReduce-Reduce.sh",
]);

vi.mock("../../../lib/files/api.ts", () => ({
  MAX_ROWS: 1000,
  getStatus: async () => null,
  readFile: async () => new ArrayBuffer(0),
  listFolder: async () => ({ entries: NAMES.map((name) => ({ path: `/${name}` })) }),
}));

test.for([...NAMES.entries()])(
  "scripts go together by the last stage in their names: %s %s",
  async ([index, name]) => {
    const [mapper, reducer] = NAMES.slice(index - (index % 2));
    expect((await readJobFiles(`/${name}`)).program).toEqual({
      kind: "streaming",
      mapper,
      reducer,
    });
  },
);
