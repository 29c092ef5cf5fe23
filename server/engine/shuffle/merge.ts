import type { Fragments, RunCursor } from "./run-cursor.ts";

const PREFIX_BYTES = 6;

/** Merges sorted runs with a tree of losers. Equal keys keep the order of their runs. */
export class Merge implements Fragments {
  readonly #runs: readonly RunCursor[];
  /** Each run's next key, cut to a number that settles most comparisons. Infinity at its end. */
  readonly #prefixes: Float64Array;
  /** Node n holds the run that lost there; its children are 2n and 2n + 1, and the runs are leaves. */
  readonly #losers: Int32Array;
  #winner = -1;

  constructor(runs: readonly RunCursor[]) {
    this.#runs = runs;
    this.#prefixes = new Float64Array(runs.length);
    this.#losers = new Int32Array(runs.length);
  }

  next(): RunCursor | undefined {
    if (this.#runs.length === 0) return undefined;
    const winner = this.#winner < 0 ? this.#play(1) : this.#replay(this.#winner);
    this.#winner = winner;
    return this.#prefixes[winner] === Infinity ? undefined : this.#runs[winner];
  }

  #play(node: number): number {
    const leaf = node - this.#runs.length;
    if (leaf >= 0) {
      this.#advance(leaf);
      return leaf;
    }
    const left = this.#play(node * 2);
    const right = this.#play(node * 2 + 1);
    const leftWins = this.#precedes(left, right);
    this.#losers[node] = leftWins ? right : left;
    return leftWins ? left : right;
  }

  #replay(run: number): number {
    this.#advance(run);
    const losers = this.#losers;
    let winner = run;
    for (let node = (run + losers.length) >> 1; node > 0; node >>= 1) {
      const rival = losers[node];
      if (this.#precedes(rival, winner)) {
        losers[node] = winner;
        winner = rival;
      }
    }
    return winner;
  }

  #advance(run: number): void {
    const cursor = this.#runs[run].next();
    this.#prefixes[run] = cursor ? prefixOf(cursor) : Infinity;
  }

  #precedes(first: number, second: number): boolean {
    const prefixes = this.#prefixes;
    if (prefixes[first] !== prefixes[second]) return prefixes[first] < prefixes[second];
    if (prefixes[first] === Infinity) return false;
    return (compareAfterPrefix(this.#runs[first], this.#runs[second]) || first - second) < 0;
  }
}

/** Six bytes always follow a key, so these reads stay inside the block. */
function prefixOf({ input, keyStart, keyEnd }: RunCursor): number {
  const length = keyEnd - keyStart;
  let high = input.view.getInt32(keyStart);
  let low = input.view.getUint16(keyStart + 4);
  if (length < PREFIX_BYTES) {
    low = length === 5 ? low & 0xff00 : 0;
    if (length < 4) high &= ~(-1 >>> (length * 8));
  }
  return (high >>> 0) * 0x10000 + low;
}

function compareAfterPrefix(first: RunCursor, second: RunCursor): number {
  const firstView = first.input.view;
  const secondView = second.input.view;
  const firstLength = first.keyEnd - first.keyStart;
  const secondLength = second.keyEnd - second.keyStart;
  const shared = Math.min(firstLength, secondLength);
  for (let at = PREFIX_BYTES; at < shared; at += 4) {
    const surplus = Math.max(0, at + 4 - shared) * 8;
    const firstWord = firstView.getInt32(first.keyStart + at) >>> surplus;
    const secondWord = secondView.getInt32(second.keyStart + at) >>> surplus;
    if (firstWord !== secondWord) return firstWord < secondWord ? -1 : 1;
  }
  return firstLength - secondLength;
}
