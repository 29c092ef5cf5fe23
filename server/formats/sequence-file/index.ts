export { readSequenceFile, type RecordBatch } from "./reader.ts";
export type { WritableName } from "./writables.ts";
export { SequenceFileWriter } from "./writer.ts";
