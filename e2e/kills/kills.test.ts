import { expect, test } from "vitest";
import { killRounds } from "./kill-rounds.ts";

test("SIGKILL during writes loses nothing that was acknowledged", async () => {
  expect(await killRounds(5, 19888)).toBeGreaterThan(0);
});
