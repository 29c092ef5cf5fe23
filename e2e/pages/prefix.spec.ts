import { writeFile } from "node:fs/promises";
import { readServerAddress } from "../../server/data-folder.ts";
import { TestServer } from "../support/howdah.ts";
import { submit, WORD_COUNT } from "../support/jobs.ts";
import { dropFiles, expect, test as base } from "../support/pages.ts";
import { startRelay } from "../support/relay.ts";

const test = base.extend<{ server: TestServer }>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, provide) => {
    let inner = "";
    const relay = await startRelay(() => inner);
    const server = await TestServer.start("--public-url", `${relay.url}/tools/howdah/`);
    inner = readServerAddress(server.data)!.url;
    await provide(server);
    await server.stop();
  },
});

test("the pages work behind a proxy, and ask for nothing outside their prefix", async ({
  page,
  server,
}) => {
  const asked: string[] = [];
  page.on("request", (request) => asked.push(request.url()));
  page.on("websocket", (socket) => asked.push(socket.url().replace(/^ws/, "http")));
  const expectOwnLinks = async () => {
    const links = await page
      .locator("a[href]")
      .evaluateAll((all) => all.map((a) => (a as HTMLAnchorElement).href));
    expect(links.filter((url) => !url.startsWith(server.url))).toEqual([]);
  };

  await page.goto(`${server.url}/explorer/tmp?token=${server.token}`);
  await expect(page).toHaveURL(`${server.url}/explorer/tmp`);
  const file = test.info().outputPath("西游.txt");
  await writeFile(file, "a b a\n".repeat(2e6));
  await expect(page.getByRole("button", { name: "Upload" }).first()).toBeVisible();
  await dropFiles(page, [file]);
  await expect(page.getByText("1 file uploaded")).toBeVisible();
  await page.getByRole("grid").getByRole("link", { name: "西游.txt" }).click();
  await expect(page.getByText("a b a").first()).toBeVisible();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  asked.push((await download).url());
  await expectOwnLinks();

  await page.goto(`${server.url}/jobhistory`);
  const job = await submit(server, {
    program: WORD_COUNT,
    inputs: ["/tmp/西游.txt"],
    output: "/out",
  });
  await page.locator(`a[href$="${job.id}"]`).first().click();
  await expect(page.getByRole("status", { name: "Job state" })).toHaveText("Succeeded", {
    timeout: 20_000,
  });
  await expectOwnLinks();
  await page.getByRole("button", { name: "Share" }).click();
  const link = page.getByLabel("Share link", { exact: true });
  await expect(link).toHaveValue(new RegExp(`^${server.url}/share/`));
  const shared = await link.inputValue();

  for (const path of ["/launch", "/reference", "/storage"]) {
    await page.goto(server.url + path, { waitUntil: "networkidle" });
    await expectOwnLinks();
  }
  await page.context().clearCookies();
  await page.goto(shared);
  await expect(page.getByRole("table", { name: "Counters" })).toBeVisible();
  expect(asked.filter((url) => url.startsWith("http") && !url.startsWith(server.url))).toEqual([]);
});
