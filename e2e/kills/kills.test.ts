import { expect, test } from "vitest";
import { killRounds } from "./kill-rounds.ts";

test("SIGKILL during writes, jobs and trash moves loses nothing that was acknowledged", async () => {
  expect((await killRounds(12, 19888)).fileChanges).toBeGreaterThan(0);
});
