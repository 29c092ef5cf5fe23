export { readSequenceFile } from "./reader.ts";
export { SequenceFileWriter } from "./writer.ts";
