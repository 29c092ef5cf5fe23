import { EXAMPLES, isDriver } from "../../server/engine/example-catalogue.ts";
import { findExample } from "../../server/engine/examples.ts";
import { storeSample } from "../../server/jobs/sample-data.ts";
import { packagePath } from "../../server/package-root.ts";
import { connect } from "../client/index.ts";

export async function main([name]: string[]): Promise<number> {
  if (name === undefined || name.startsWith("-")) {
    const lines = EXAMPLES.map((example) => `  ${example.name.padEnd(16)}${example.summary}`);
    console.log(`${lines.join("\n")}\n\nTheir source is in ${packagePath("examples")}.`);
    console.log(
      "`howdah examples NAME` stores one's sample data, and prints the command that runs it.",
    );
    return 0;
  }
  const { inputs, output, conf = [], files = [] } = await storeSample((await connect()).fs, name);
  const words = [
    "howdah",
    isDriver(findExample(name)) ? "driver" : "run",
    name,
    ...inputs,
    output,
    ...conf.flatMap((setting) => ["-D", `${setting.name}=${setting.value}`]),
    ...files.flatMap((file) => ("path" in file ? ["-files", `hdfs://${file.path}`] : [])),
  ];
  // Double quotes mean the same to a POSIX shell, PowerShell and cmd.
  console.log(
    words.map((word) => (/^[\p{L}\p{N}_/:.=-]+$/u.test(word) ? word : `"${word}"`)).join(" "),
  );
  return 0;
}
