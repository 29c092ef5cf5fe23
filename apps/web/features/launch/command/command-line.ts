import type { JobRequest, SideFile, StreamingProgram } from "../../../../../shared/job-request.ts";
import { baseName } from "../../../../../shared/paths.ts";
import { formatSetting } from "../draft/settings.ts";

/** The words of the `howdah` command that launches the same job, from a folder with its own files. */
export function commandWords(request: JobRequest): string[] {
  const { program, inputs, output, fileSystem, replace, conf = [], files = [] } = request;
  const options = [
    ...(fileSystem ? ["-fs", fileSystem] : []),
    ...(files.length > 0 ? ["-files", files.map(fileSpec).join(",")] : []),
    ...conf.flatMap((setting) => ["-D", formatSetting(setting)]),
    ...(replace ? ["--replace"] : []),
  ];
  if (program.kind === "streaming") {
    const paths = [...inputs.flatMap((input) => ["-input", input]), "-output", output];
    return ["howdah", "streaming", ...options, ...paths, ...stageFlags(program)];
  }
  const job = program.kind === "example" ? program.name : program.fileName.replace(/^-/, "./-");
  return ["howdah", "run", job, ...inputs, output, ...options];
}

/** A name that the command would take for a list of two, as Hadoop's own does. */
export function nameWithComma({ program, inputs, files = [] }: JobRequest): string | undefined {
  const listed = [...files.map(fileSpec), ...(program.kind === "streaming" ? inputs : [])];
  return listed.find((name) => name.replace(/\{[^}]*\}/g, "").includes(","));
}

function fileSpec(file: SideFile): string {
  const place = "path" in file ? file.path.replace(/^\//, "hdfs:///") : file.name;
  return baseName(place) === file.name && !place.includes("#") ? place : `${place}#${file.name}`;
}

function stageFlags({ mapper, combiner, reducer, env = {} }: StreamingProgram): string[] {
  return [
    ...Object.entries({ mapper, combiner, reducer }).flatMap(([stage, command]) =>
      command ? [`-${stage}`, command] : [],
    ),
    ...Object.entries(env).flatMap(([name, value]) => ["-cmdenv", `${name}=${value}`]),
  ];
}
