type Measure<Item> = (item: Item) => number;

export function sumOf<Item>(items: readonly Item[], measure: Measure<Item>): number {
  return items.reduce((sum, item) => sum + measure(item), 0);
}

/** The upper of the two middle values, where there are two; 0 for no items. */
export function medianOf<Item>(items: readonly Item[], measure: Measure<Item>): number {
  return Float64Array.from(items, measure).sort()[items.length >> 1] ?? 0;
}

export function largestBy<Item>(items: readonly Item[], measure: Measure<Item>): Item | undefined {
  let largest: Item | undefined;
  for (const item of items) {
    if (largest === undefined || measure(item) > measure(largest)) largest = item;
  }
  return largest;
}

export function roundUp(value: number, step: number): number {
  return Math.ceil(value / step) * step;
}
