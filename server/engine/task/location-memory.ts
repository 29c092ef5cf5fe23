import type { FileLocation } from "../../fs/task-io.ts";
import type { AttemptOrder } from "./protocol.ts";

/** Stands in an order for the location that came before it. */
const SAME: FileLocation = { kind: "store", path: "", length: 0, blocks: [] };

/**
 * A location holds its whole file's checksums, so to send it with each split would take time by the
 * square of the file's size. The two ends of a process's channel each keep the last one.
 */
export class LocationMemory {
  #last: FileLocation = SAME;

  shorten(order: AttemptOrder): AttemptOrder {
    return withLocations(order, (location) => {
      const isRepeat = location === this.#last;
      this.#last = location;
      return isRepeat ? SAME : location;
    });
  }

  restore(order: AttemptOrder): AttemptOrder {
    return withLocations(order, (location) => {
      if (location.kind !== "store" || location.path !== "") this.#last = location;
      return this.#last;
    });
  }
}

function withLocations(
  order: AttemptOrder,
  change: (location: FileLocation) => FileLocation,
): AttemptOrder {
  if (order.work.type !== "MAP") return order;
  const slices = order.work.slices.map((slice) => ({ ...slice, location: change(slice.location) }));
  return { ...order, work: { type: "MAP", slices } };
}
