import type { Example } from "../../shared/examples.ts";

export interface ExampleEntry extends Example {
  /** A file in examples/; "streaming" for its scripts; or a driver, which only the command runs. */
  readonly runs: { readonly job: string } | "streaming" | { readonly driver: string };
  /** Folders of examples/data. */
  readonly sampleInputs: readonly string[];
  /** Files of examples/data. */
  readonly sampleSideFiles: readonly string[];
}

function example(
  name: string,
  title: string,
  summary: string,
  sampleInputs: string[],
  rest: Partial<ExampleEntry> = {},
): ExampleEntry {
  const runs = { job: `${name}.ts` };
  return { name, title, summary, sampleInputs, runs, parameters: [], sampleSideFiles: [], ...rest };
}

export const EXAMPLES: readonly ExampleEntry[] = [
  example("wordcount", "Word count", "Count each word, with a combiner.", ["stories"]),
  example("grep", "Grep", "Keep the lines that match a pattern, with no reducers.", ["log"], {
    parameters: [{ name: "grep.pattern", label: "Regular expression", sample: "ERROR|WARN" }],
  }),
  example("sort", "Sort", "Sort lines, by leaving it to the shuffle.", ["scores"]),
  example(
    "totals",
    "Totals",
    "Sum, count and mean for each product, from rows of shop, product, units.",
    ["sales"],
  ),
  example(
    "partitioner",
    "Custom partitioner",
    "Choose each product's part file, from rows of shop, product, units.",
    ["sales"],
  ),
  example(
    "secondary-sort",
    "Secondary sort",
    "Each station's warmest days, from rows of station, day, degrees.",
    ["readings"],
  ),
  example("top-n", "Top N", "The ten best of rows of name, score, with task hooks.", ["scores"]),
  example("map-join", "Map-side join", "Join sales to the side file shops.csv.", ["sales"], {
    sampleSideFiles: ["shops/shops.csv"],
  }),
  example(
    "reduce-join",
    "Reduce-side join",
    "Join sales to an input named shops, in the shuffle.",
    ["shops", "sales"],
  ),
  example("inverted-index", "Inverted index", "List the files that hold each word.", ["stories"]),
  example("streaming", "Python streaming", "Word count as two Python scripts.", ["stories"], {
    runs: "streaming",
  }),
  example(
    "pagerank",
    "PageRank",
    "Repeat a job from a driver until a counter settles.",
    ["links"],
    {
      runs: { driver: "pagerank/driver.ts" },
    },
  ),
];

export function exampleNamed(name: string): ExampleEntry | undefined {
  return EXAMPLES.find((each) => each.name === name);
}

export function isDriver({ runs }: ExampleEntry): boolean {
  return typeof runs === "object" && "driver" in runs;
}
