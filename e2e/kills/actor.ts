export type Random = (limit: number) => number;

/** A client that keeps the server busy, and knows what it was promised. */
export interface Actor {
  readonly acknowledged: number;
  /** One step, which a kill may cut short. */
  act(): Promise<void>;
  /** After a restart, throws unless every promise has been kept. */
  verify(): Promise<void>;
}
