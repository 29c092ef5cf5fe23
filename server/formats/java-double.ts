/** Java's Double.toString: 1.0, 0.001, 1.0E-4, 1.0E7. */
export function javaDouble(value: number): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? "-0.0" : "0.0";
  const size = Math.abs(value);
  if (size >= 1e-3 && size < 1e7) return Number.isInteger(value) ? `${value}.0` : String(value);
  const shortest = value.toExponential();
  // Java prints at least two digits, and picks the closest two: 4.9E-324.
  const digits = shortest.includes(".") ? shortest : value.toExponential(1);
  return digits.replace(/e\+?/, "E");
}

/** Java's Float.toString, for a number that was read as a float. */
export function javaFloat(value: number): string {
  if (value === 0) return javaDouble(value);
  for (let digits = 2; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return javaDouble(short);
  }
  return javaDouble(Number(value.toPrecision(9)));
}
