import { existsSync, linkSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { CACHE_FOLDER } from "../support/bench.ts";
import { linesFile, proseFile, salesFile, sortFile, type Random } from "../support/inputs.ts";
import type { PeerName } from "./install.ts";

export interface Case {
  readonly title: string;
  /** A file or a folder. */
  input(): string;
  /** The job's name in the peers' programs. */
  readonly peerJob: string;
  readonly peers: readonly PeerName[];
  /** Files in bench/jobs, or examples, by how they are labelled. */
  readonly jobs: Readonly<Record<string, string>>;
  readonly conf?: Readonly<Record<string, string>>;
}

const ALL: readonly PeerName[] = ["Hadoop", "Spark", "DuckDB"];
const SALES = 6_000_000;

const againstHadoop = (title: string, peerJob: string, job: string, input: () => string): Case => ({
  title,
  input,
  peerJob,
  peers: ["Hadoop"],
  jobs: { Howdah: job },
});
const inBothStyles = (name: string): Case["jobs"] => ({
  "Howdah, stock reducer": `${name}.ts`,
  "Howdah, hand-written": `${name}-by-hand.ts`,
});

export const CASES: Readonly<Record<string, Case>> = {
  wordcount: {
    title: "Word count of prose",
    input: () => proseFile(9),
    peerJob: "wordcount",
    peers: ALL,
    jobs: inBothStyles("wordcount"),
  },
  sort: {
    title: "Sort 3 million 100-byte records",
    input: () => sortFile(3_000_000),
    peerJob: "sort",
    peers: ALL,
    jobs: inBothStyles("sort"),
  },
  sum: {
    title: "Sum 6 million rows by 1.5 million keys",
    input: () => salesFile(SALES),
    peerJob: "sum",
    peers: ALL,
    jobs: inBothStyles("sum"),
  },
  join: againstHadoop(
    "Join 6 million sales to 1.5 million customers",
    "join",
    "join.ts",
    joinInput,
  ),
  json: againstHadoop("JSON values, 6 million rows", "json-values", "json-values.ts", () =>
    salesFile(SALES),
  ),
  tuples: againstHadoop("Tuple keys, 6 million rows", "tuple-keys", "tuple-keys.ts", () =>
    salesFile(SALES),
  ),
  chinese: againstHadoop("Word count, Chinese text", "wordcount", "wordcount.ts", chineseFile),
  gzip: againstHadoop("Word count, 8 gzip files", "wordcount", "wordcount.ts", gzipInput),
  files: againstHadoop(
    "Word count, 10,000 small files, a task for each",
    "small-files",
    "wordcount.ts",
    smallFiles,
  ),
  combined: {
    ...againstHadoop(
      "Word count, 10,000 small files, combined",
      "combined-files",
      "wordcount.ts",
      smallFiles,
    ),
    conf: { "mapreduce.job.inputformat.class": "CombineTextInputFormat" },
  },
  streaming: againstHadoop("Python streaming word count", "streaming", "streaming", () =>
    proseFile(2),
  ),
};

function cachedFolder(name: string, fill: (file: (name: string) => string) => void): string {
  const folder = path.join(CACHE_FOLDER, name);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${process.pid}`;
  mkdirSync(draft);
  fill((file) => path.join(draft, file));
  renameSync(draft, folder);
  return folder;
}

function joinInput(): string {
  return cachedFolder("join", (file) => {
    const customers = linesFile(
      "customers.csv",
      SALES / 4,
      (random, index) => `customer${index},city${random(5000)}`,
    );
    linkSync(customers, file("customers.csv"));
    linkSync(salesFile(SALES), file("sales.csv"));
  });
}

/** Segmented text: words of one to three characters, a few of them common and most rare. */
function chineseFile(): string {
  const word = (random: Random): string => {
    const rank = random(2 ** (1 + random(17)));
    return Array.from({ length: 1 + (rank % 3) }, (_, at) =>
      String.fromCharCode(0x4e00 + ((rank * (at * 37 + 1) + (rank >> 12) * at) % 5000)),
    ).join("");
  };
  return linesFile("chinese.txt", 1_500_000, (random) =>
    Array.from({ length: 15 }, () => word(random)).join(" "),
  );
}

function gzipInput(): string {
  return cachedFolder("gzip", (file) => {
    const compressed = gzipSync(readFileSync(proseFile(1)));
    for (let copy = 0; copy < 8; copy++) writeFileSync(file(`${copy}.txt.gz`), compressed);
  });
}

function smallFiles(): string {
  return cachedFolder("small-files", (file) => {
    const lines = readFileSync(proseFile(1), "utf8").split("\n");
    for (let index = 0; index < 10_000; index++) {
      writeFileSync(file(`${index}.txt`), lines.slice(index * 60, index * 60 + 60).join("\n"));
    }
  });
}
