/** A job that ships with Howdah, as `GET /api/examples` lists it. */
export interface Example {
  /** What `howdah run` takes, such as "wordcount". */
  readonly name: string;
  readonly title: string;
  /** The one idea that it teaches. */
  readonly summary: string;
  /** The `-D` settings that it reads, with values that suit its sample data. */
  readonly parameters: readonly ExampleParameter[];
}

export interface ExampleParameter {
  readonly name: string;
  readonly label: string;
  readonly sample: string;
}
