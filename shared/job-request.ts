import { z } from "zod";

const exampleProgram = z.object({ kind: z.literal("example"), name: z.string() });

const sourceProgram = z
  .object({ kind: z.literal("source"), fileName: z.string().min(1), code: z.string() })
  .describe("One TypeScript or JavaScript file. It may import howdah and Node's own modules.");

const bundleProgram = z
  .object({ kind: z.literal("bundle"), fileName: z.string().min(1), code: z.string() })
  .describe("A job and its imports as one CommonJS file with an inline source map.");

const streamingProgram = z.object({
  kind: z.literal("streaming"),
  mapper: z.string().optional(),
  combiner: z.string().optional(),
  reducer: z.string().optional(),
  env: z.record(z.string(), z.string()).optional(),
});

const setting = z.object({
  name: z.string().min(1),
  value: z.string(),
  source: z.string().optional().describe("Where the value came from; by default, -D."),
  final: z.boolean().optional().describe("Later settings of this name are ignored."),
});

const sideFile = z.union([
  z.object({ name: z.string().min(1), base64: z.base64() }),
  z.object({ name: z.string().min(1), path: z.string().min(1) }),
]);

export const jobRequestSchema = z.object({
  program: z.discriminatedUnion("kind", [
    exampleProgram,
    sourceProgram,
    bundleProgram,
    streamingProgram,
  ]),
  inputs: z.array(z.string().min(1)).min(1).describe("Files, folders or globs."),
  output: z.string().min(1),
  fileSystem: z
    .string()
    .optional()
    .describe(
      "As for -fs. An hdfs:// URI, here or as a path, runs the job on the attached cluster.",
    ),
  replace: z
    .boolean()
    .optional()
    .describe("If the job succeeds, an existing output goes to the trash."),
  conf: z.array(setting).optional().describe("A later setting wins over an earlier one."),
  files: z.array(sideFile).optional().describe("Side files, as for -files."),
});

export type JobRequest = z.infer<typeof jobRequestSchema>;
export type Program = JobRequest["program"];
export type StreamingProgram = z.infer<typeof streamingProgram>;
export type Setting = z.infer<typeof setting>;
export type SideFile = z.infer<typeof sideFile>;
