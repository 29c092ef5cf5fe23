import { setImmediate } from "node:timers/promises";

const SLICE_MS = 5;

/** Await the result in a long loop, and other requests get a turn every few milliseconds. */
export function pacer(): () => Promise<void> {
  let sliceStart = performance.now();
  return async () => {
    if (performance.now() - sliceStart < SLICE_MS) return;
    await setImmediate();
    sliceStart = performance.now();
  };
}
