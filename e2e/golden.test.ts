import path from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { argumentsOf, CASES, expectHadoopsResult, GOLDEN } from "./support/golden.ts";
import { howdah, removeFolder, temporaryFolder, TestServer } from "./support/howdah.ts";

let scratch;
beforeAll(() => {
  scratch = temporaryFolder();
  return () => removeFolder(scratch);
});

test("all the cases are here", () => expect(CASES).toHaveLength(32));

describe("with --local", () => {
  test.each(CASES)("%s", async (name) => {
    const output = path.join(scratch, `local-${name}`);
    await expectHadoopsResult(
      name,
      await howdah([...argumentsOf(name, GOLDEN, output), "--local"]),
      output,
    );
  });
});

describe("through the server", () => {
  let server;
  beforeAll(async () => {
    server = await TestServer.start();
    await server.howdah(["dfs", "-put", GOLDEN, "/golden"]);
  });
  afterAll(() => server.stop());

  test.each(CASES)("%s", async (name) => {
    const result = await server.howdah(argumentsOf(name, "/golden", `/out/${name}`));
    const output = path.join(scratch, `server-${name}`);
    await server.howdah(["dfs", "-get", `/out/${name}`, output]);
    await expectHadoopsResult(name, result, output);
  });
});
