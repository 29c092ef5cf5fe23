import { HowdahError } from "../../../shared/errors.ts";
import { containerOf } from "../container-kind.ts";

const ADVICE = {
  sequenceFile: 'a SequenceFile. Give the job input: "sequenceFile"',
  avro: "an Avro file. Turn it into JSON lines with howdah dfs -text",
  parquet: "a Parquet file. Export it as CSV or JSON lines",
};

/** For a file that does not decode: the error, if its first bytes show that no encoding will help. */
export function notText(head: Buffer, path: string): HowdahError | undefined {
  const container = containerOf(head, "");
  let advice = container.kind === "stream" ? undefined : ADVICE[container.kind];
  if (container.kind === "stream" && container.codec) advice = "gzip data. Add .gz to its name";
  if (head.toString("latin1", 0, 4) === "PK\x03\x04") {
    advice = "a zip archive or an Office document. Unpack it, or save it as text or CSV";
  }
  return advice ? new HowdahError("io", `${path} is not text but ${advice}.`) : undefined;
}
