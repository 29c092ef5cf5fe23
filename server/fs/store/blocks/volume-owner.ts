import { existsSync, readFileSync, realpathSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import { HowdahError } from "../../../../shared/errors.ts";
import { DATABASE_FILE } from "../../../data-folder.ts";

const OWNER_FILE = "served-by";

interface Owner {
  readonly volume: string;
  readonly data: string;
}

/**
 * A copy of a data folder names the same volumes, and would collect the blocks that the original
 * has written since. So a volume notes who serves it. A moved or copied volume starts afresh.
 */
export function claimVolume(folder: string, dataFolder: string): void {
  const file = path.join(folder, OWNER_FILE);
  const self: Owner = {
    volume: realpathSync.native(folder),
    data: realpathSync.native(dataFolder),
  };
  const last = existsSync(file) ? (JSON.parse(readFileSync(file, "utf8")) as Owner) : undefined;
  if (last?.volume === self.volume) {
    if (last.data === self.data) return;
    if (existsSync(path.join(last.data, DATABASE_FILE))) {
      throw new HowdahError(
        "io",
        `The volume ${folder} belongs to the data folder ${last.data}, of which this is a copy. Make copies with \`howdah backup\`. To move the data folder, remove or rename the old one.`,
      );
    }
  }
  writeFileSync(`${file}.new`, JSON.stringify(self), { flush: true });
  renameSync(`${file}.new`, file);
}
