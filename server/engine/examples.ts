import { readFile } from "node:fs/promises";
import { HowdahError } from "../../shared/errors.ts";
import type { JobRequest, Program } from "../../shared/job-request.ts";
import { packagePath } from "../package-root.ts";
import { exampleNamed, EXAMPLES, type ExampleEntry } from "./example-catalogue.ts";

export type OwnRequest = JobRequest & { readonly program: Exclude<Program, { kind: "example" }> };

export function findExample(name: string): ExampleEntry {
  const example = exampleNamed(name);
  if (example) return example;
  const names = EXAMPLES.map((each) => each.name).join(", ");
  throw new HowdahError(
    "invalidJob",
    `There is no job file or example "${name}". The examples are ${names}.`,
  );
}

/** Turns an example into the request that a user would make for the same files. */
export async function withExampleResolved(request: JobRequest): Promise<OwnRequest> {
  const { program } = request;
  if (program.kind !== "example") return { ...request, program };
  const { name, title, runs } = findExample(program.name);
  if (runs === "streaming") {
    const scripts = ["mapper.py", "reducer.py"].map(async (script) => ({
      name: script,
      base64: await readFile(packagePath("examples/streaming", script), "base64"),
    }));
    return {
      ...request,
      program: {
        kind: "streaming",
        mapper: "mapper.py",
        combiner: "reducer.py",
        reducer: "reducer.py",
      },
      conf: [
        { name: "mapreduce.job.name", value: title, source: "default" },
        ...(request.conf ?? []),
      ],
      files: [...(await Promise.all(scripts)), ...(request.files ?? [])],
    };
  }
  if ("driver" in runs) {
    throw new HowdahError(
      "invalidJob",
      `${title} runs several jobs. Start it with \`howdah driver ${name} INPUT OUTPUT\`.`,
    );
  }
  const code = await readFile(packagePath("examples", runs.job), "utf8");
  return { ...request, program: { kind: "source", fileName: runs.job, code } };
}
