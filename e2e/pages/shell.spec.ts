import { expect, expectAccessible, test } from "../support/pages.ts";

test("an unknown address says so, and the chosen theme lasts", async ({ page }) => {
  await page.goto("/nowhere");
  await expect(page.getByRole("heading", { name: "No such page" })).toBeVisible();
  await expectAccessible(page, "not-found");
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
});

test("a browser with no token is asked for it, and goes on to its page", async ({
  page,
  server,
}) => {
  await page.context().clearCookies();
  await page.goto("/reference");
  await page.getByLabel("Link or token").fill("wrong");
  await page.keyboard.press("Enter");
  await expect(page.getByText("That is not this server's token.")).toBeVisible();
  await expectAccessible(page, "token");
  await page.getByLabel("Link or token").fill(server.link);
  await page.keyboard.press("Enter");

  await page.getByText("/api/files/copy", { exact: true }).click();
  await expect(page.getByText("destination: string")).toBeVisible();
  await expect(page).toHaveURL("/reference");
  await expectAccessible(page, "reference");
});
