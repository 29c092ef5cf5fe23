import { closeSync, fsync, openSync } from "node:fs";
import { promisify } from "node:util";

const syncDescriptor = promisify(fsync);

interface Turns {
  readonly running: Promise<void>;
  next?: Promise<void>;
}

const turnsByFolder = new Map<string, Turns>();

/**
 * Makes the names in a folder durable. All who ask during one sync share the next, and so go on to
 * commit together. Windows cannot open a folder, and journals names itself.
 */
export function syncFolder(folder: string): Promise<void> {
  if (process.platform === "win32") return Promise.resolve();
  const turns = turnsByFolder.get(folder);
  if (turns) return (turns.next ??= turns.running.catch(() => {}).then(() => syncFolder(folder)));
  const running = sync(folder).finally(() => turnsByFolder.delete(folder));
  turnsByFolder.set(folder, { running });
  return running;
}

async function sync(folder: string): Promise<void> {
  const descriptor = openSync(folder, "r");
  await syncDescriptor(descriptor).finally(() => closeSync(descriptor));
}
