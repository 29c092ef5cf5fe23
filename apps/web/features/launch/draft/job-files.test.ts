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
  readFile: async () => Buffer.from("\uFEFFone\rtwo\r\n"),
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

test("a script opens with plain line ends, however it was saved", async () => {
  expect((await readJobFiles(`/${NAMES[2]}`)).sources[0].text).toBe("one\ntwo\n");
});
