/** What `sum` does, as a user would write it: the engine knows nothing of it. */
export function addUp(
  key: string,
  values: Iterable<number>,
  ctx: { write(key: string, value: number): void },
): void {
  let total = 0;
  for (const value of values) total += value;
  ctx.write(key, total);
}
