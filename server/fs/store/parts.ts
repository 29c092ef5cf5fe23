import type { Healer, HealerParts } from "./blocks/healer.ts";
import type { Layout } from "./namespace/inode.ts";
import type { TrashIndex } from "./namespace/trash-index.ts";

/** What the store is made of. */
export interface StoreParts extends HealerParts {
  readonly healer: Healer;
  readonly trash: TrashIndex;
  readonly defaults: Layout;
}
