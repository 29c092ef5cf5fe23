import type { EventEmitter } from "node:events";

const GLOBALS = ["__dirname", "require"];
const EVENTS = ["uncaughtException", "unhandledRejection"];

/** Old Emscripten loaders set globals and take over the process's error handling. This undoes both. */
export async function leavingNoTrace(load: () => Promise<void>): Promise<void> {
  const emitter: EventEmitter = process;
  const absent = GLOBALS.filter((name) => !(name in globalThis));
  const known = new Set(EVENTS.flatMap((event) => emitter.listeners(event)));
  await load();
  for (const name of absent) Reflect.deleteProperty(globalThis, name);
  for (const event of EVENTS) {
    for (const listener of emitter.listeners(event)) {
      if (!known.has(listener)) emitter.off(event, listener as () => void);
    }
  }
}
