import path from "node:path";
import { beforeAll, test } from "vitest";
import { argumentsOf, CASES, expectHadoopsResult, GOLDEN } from "../support/golden.ts";
import { removeFolder, temporaryFolder } from "../support/howdah.ts";
import { freshFolder, startAttached, URI } from "./support.ts";

const HANDFUL = ["secondary-sort", "task-hooks", "output-snappy"];

const [top, scratch] = [URI + freshFolder(), temporaryFolder()];
const cases = process.env.HOWDAH_ALL_CASES ? CASES : HANDFUL;
let server;

beforeAll(async () => {
  server = await startAttached();
  await server.howdah(["dfs", "-mkdir", "-p", top]);
  await server.howdah(["dfs", "-put", ...cases.map((name) => path.join(GOLDEN, name)), top]);
  return async () => {
    await server.stop();
    removeFolder(scratch);
  };
});

test.concurrent.each(cases)("%s gives Hadoop's result on YARN", async (name) => {
  const result = await server.howdah(argumentsOf(name, top, `${top}/out/${name}`));
  const output = path.join(scratch, name);
  await server.howdah(["dfs", "-get", `${top}/out/${name}`, output]);
  await expectHadoopsResult(name, result, output);
});
