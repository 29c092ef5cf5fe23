import type { Attempt } from "../task/attempt.ts";
import type { Emitter } from "../task/program.ts";
import { TextWriter, type OutputTypes } from "../task/record-writers.ts";
import { checkOutputName, outputFileName, type OutputShape } from "../task/task-output.ts";

/** Prints records as text output would, whatever the job's format, but stores nothing. */
export function lineEmitter(
  attempt: Attempt,
  shape: OutputShape,
  onLine: (file: string, text: string) => void,
): Emitter {
  const { conf, order } = attempt;
  const writerFor = (
    types: OutputTypes,
  ): ((name: string, key: unknown, value: unknown) => void) => {
    let file = "";
    const write = (bytes: Uint8Array): void => {
      for (const text of Buffer.from(bytes).toString().slice(0, -1).split("\n")) onLine(file, text);
    };
    const writer = new TextWriter(
      { write },
      types,
      conf.text("mapreduce.output.textoutputformat.separator"),
    );
    return (name, key, value) => {
      file = outputFileName(name, order, shape.hasTaskLetter);
      writer.write(key, value);
      writer.end();
      attempt.tick();
    };
  };
  const [part, named] = [writerFor(shape.types), writerFor({})];
  return {
    write: (key, value) => part(conf.text("mapreduce.output.basename"), key, value),
    writeTo(name, key, value) {
      checkOutputName(name, "an output's name");
      named(name, key, value);
    },
  };
}
