export type FieldType = "text" | "int" | "long" | "double" | "null";
export type KeyType = FieldType | readonly FieldType[];
export type ValueType = FieldType | "json" | readonly (FieldType | "json")[];
export type Order = "asc" | "desc";
export type InputKind = "text" | "keyValue" | "sequenceFile";
export type OutputKind = "text" | "sequenceFile";

interface ReadFields {
  text: string;
  int: number;
  /** One beyond ±2^53 arrives as a bigint, so that it is never rounded. */
  long: number;
  double: number;
  null: null;
  /** Annotate the parameter with the type that map wrote. */
  json: unknown;
}

interface WrittenFields extends Omit<ReadFields, "long" | "json"> {
  long: number | bigint;
  json: string | number | boolean | object | null;
}

type Lookup<Type, Fields> = Type extends keyof Fields
  ? Fields[Type]
  : { -readonly [Part in keyof Type]: Fields[Type[Part] & keyof Fields] };

/** What a job receives for a key or value of this type. */
export type Read<Type> = Lookup<Type, ReadFields>;
/** What a job may write for a key or value of this type. */
export type Written<Type> = Type extends string
  ? Lookup<Type, WrittenFields>
  : Readonly<Lookup<Type, WrittenFields>>;

/** What can go to an output file. Arrays are joined by tabs, and objects print as JSON. */
export type Output = string | number | bigint | boolean | object | null;

interface InputRecords {
  text: string;
  keyValue: [key: string, value: string];
  sequenceFile: [key: unknown, value: unknown];
}

export interface Counter {
  /** Adds a whole number, 1 by default. */
  increment(amount?: number): void;
}

export interface TaskContext {
  /** The job's configuration, with `${…}` expanded. */
  readonly conf: { get(name: string): string | undefined };
  counter(group: string, name: string): Counter;
  /** The text of a side file given with `-files`. Its CRLF line ends are read as LF. */
  readFile(name: string): string;
  /** Shows a line beside the task, and tells Howdah that the task is alive. */
  status(text: string): void;
}

export interface CombineContext<Key, Value> extends TaskContext {
  readonly write: (key: Key, value: Value) => void;
}

export interface ReduceContext<Key = Output, Value = Output> extends CombineContext<Key, Value> {
  /** Writes to the output file `NAME-r-00000`, or `NAME-m-00000` from a map. */
  writeTo(name: string, key: Output, value: Output): void;
}

export interface MapContext<Key, Value> extends ReduceContext<Key, Value> {
  /** The record's position in its file, in bytes. */
  readonly offset: number;
  /** The path of the record's file, with `/` on every platform. */
  readonly inputFile: string;
}

type Hook<Context> = (ctx: Context) => void | Promise<void>;

interface JobTypes<Key, Value, Input> {
  /** The type of the keys that map writes. */
  key: Key;
  /** The type of the values that map writes. */
  value: Value;
  /** With "keyValue" and "sequenceFile", map gets `[key, value]` in place of a line. */
  input?: Input;
}

interface JobSettings<Key> {
  name?: string;
  /** For the whole key, or for each of its parts. */
  order?: Order | (Key extends string ? never : { readonly [Part in keyof Key]: Order });
  /** How many leading parts of the key make one reduce group. */
  groupBy?: number;
  /** 0 makes a map-only job. */
  reducers?: number;
  /** Hadoop properties. They win over `-D`, as in Hadoop. */
  conf?: Readonly<Record<string, string | number | boolean>>;
  output?: OutputKind;
  /** Checks the keys that reduce writes; "double" prints them as Java does. */
  outputKey?: ValueType;
  /** Checks the values that reduce writes; "double" prints them as Java does. */
  outputValue?: ValueType;
}

interface JobFunctions<Key, Value, Record, WrittenKey, WrittenValue> {
  map(record: Record, ctx: MapContext<WrittenKey, WrittenValue>): void;
  /** May run any number of times over part of a key's values, and must keep the key. */
  combine?(key: Key, values: Iterable<Value>, ctx: CombineContext<WrittenKey, WrittenValue>): void;
  /** Gives the reducer for a record, from 0 to `reducers - 1`. */
  partition?(key: Key, value: Value, reducers: number): number;
  /** `values` can be read once. By default every record is written as it is. */
  reduce?(key: Key, values: Iterable<Value>, ctx: ReduceContext): void;
  setupMap?: Hook<MapContext<WrittenKey, WrittenValue>>;
  cleanupMap?: Hook<MapContext<WrittenKey, WrittenValue>>;
  setupReduce?: Hook<ReduceContext>;
  cleanupReduce?: Hook<ReduceContext>;
}

export type Job<
  Key extends KeyType,
  Value extends ValueType,
  Input extends InputKind = "text",
> = JobTypes<Key, Value, Input> &
  NoInfer<
    JobSettings<Key> &
      JobFunctions<Read<Key>, Read<Value>, InputRecords[Input], Written<Key>, Written<Value>>
  >;

/** A job as the engine sees it, which checks types as it runs. */
export type UntypedJob = JobTypes<KeyType, ValueType, InputKind> &
  JobSettings<readonly FieldType[]> &
  JobFunctions<unknown, unknown, unknown, unknown, unknown>;
