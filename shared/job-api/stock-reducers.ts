export type Numeric = number | bigint;
export type Fold = (total: Numeric, value: Numeric) => Numeric;

/** Serves as `combine` or `reduce`. As a combiner, the engine folds each value as it is written. */
export interface StockReducer {
  <Key>(
    key: Key,
    values: Iterable<Numeric>,
    ctx: { readonly write: (key: Key, value: number) => void },
  ): void;
  readonly fold: Fold;
}

export function stockReducer(fold: Fold): StockReducer {
  const reduce = <Key>(
    key: Key,
    values: Iterable<Numeric>,
    ctx: { readonly write: (key: Key, value: number) => void },
  ): void => {
    let total: Numeric | undefined;
    for (const value of values) total = total === undefined ? value : fold(total, value);
    if (total !== undefined) ctx.write(key, total as number);
  };
  return Object.assign(reduce, { fold });
}

/** Whole numbers carry on as bigints where a double would round. */
function addExactly(total: Numeric, value: Numeric): Numeric {
  if (typeof total === "number" && typeof value === "number") {
    const result = total + value;
    if (Math.abs(result) <= Number.MAX_SAFE_INTEGER) return result;
  }
  return isWhole(total) && isWhole(value)
    ? BigInt(total) + BigInt(value)
    : Number(total) + Number(value);
}

function isWhole(value: Numeric): boolean {
  return typeof value === "bigint" || Number.isSafeInteger(value);
}

// Math.min and Math.max treat NaN and -0 as Java does, but take no bigints.
const extreme = (ofNumbers: typeof Math.min, keepsLess: boolean): Fold => {
  return (total, value) => {
    if (typeof total === "number" && typeof value === "number") return ofNumbers(total, value);
    return total < value === keepsLess ? total : value;
  };
};

/** Writes the sum of a key's values. A sum that does not fit the job's value type fails the task. */
export const sum: StockReducer = stockReducer(addExactly);
/** Writes the least of a key's values. */
export const min: StockReducer = stockReducer(extreme(Math.min, true));
/** Writes the greatest of a key's values. */
export const max: StockReducer = stockReducer(extreme(Math.max, false));
