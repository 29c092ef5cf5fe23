import { jobLink } from "./links.ts";
import { Store } from "./store.ts";

/** The server takes a row that ends in "…" as the start of a longer one. */
const MAX_ROW_LENGTH = 400;

export interface OutputRow {
  readonly job: string;
  readonly text: string;
  /** The name of the output file that holds it, if known. */
  readonly file?: string;
}

/**
 * The link of the row that the user last chose. Following runs the job's code, so it starts by
 * itself only for this one, and never for a link that was pasted or reloaded.
 */
export const chosenRow = new Store<string | undefined>(undefined);

export function followLink({ job, text, file }: OutputRow): string {
  const isLong = text.length > MAX_ROW_LENGTH + 1;
  const start = text.slice(0, MAX_ROW_LENGTH).replace(/\p{Surrogate}$/u, "");
  return jobLink(job, { follow: isLong ? `${start}…` : text, file });
}
