import { expect, expectAccessible, test } from "../support/pages.ts";

test("an unknown address says so, and the chosen theme lasts", async ({ page }) => {
  await page.goto("/nowhere");
  await expect(page.getByRole("heading", { name: "No such page" })).toBeVisible();
  await expectAccessible(page, "not-found");
  await page.getByRole("button", { name: "Use the dark theme" }).click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", "dark");
});
