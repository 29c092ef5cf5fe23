import { createReadStream } from "node:fs";
import { withPage } from "../bench/support/browser.ts";
import { proseFile } from "../bench/support/inputs.ts";
import { withServer } from "../bench/support/server.ts";

// Takes the README's picture: npx tsx scripts/screenshot.ts

await withServer(async ({ server, howdah }) => {
  await howdah.fs.create("/data/wordnet.txt", createReadStream(proseFile(9)));
  const conf = { "mapreduce.job.reduces": 2 };
  const { url } = await howdah.run({ job: "wordcount", input: "/data", output: "/counts", conf });
  await withPage(server, async (page) => {
    await page.goto(url);
    await page.getByRole("list", { name: "Largest values" }).waitFor();
    await page.screenshot({ path: "docs/report.png" });
  });
});
