import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

test("an unknown address says so, in the language that was chosen and after a reload", async ({ page }) => {
  await page.goto("/#/nowhere");
  await expect(page.getByText("There is no such page")).toBeVisible();
  await page.getByText("Français").click();
  await page.reload();
  await expect(page.getByText("Cette page n’existe pas")).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "fr");
  await expectSound(page, "not-found");
});

test("the policy is in force, and these tests would notice a breach", async ({ page, faults }) => {
  await page.goto("/#/nowhere");
  await page.evaluate(() =>
    document.head.append(Object.assign(document.createElement("style"), { textContent: "p{}" })),
  );
  await expect.poll(() => faults).toEqual([expect.stringContaining("policy breach: style-src")]);
  faults.length = 0;
});

test("on a phone, the keyboard opens the menu and lands on the new page", async ({ page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto("/");
  await page.getByRole("button", { name: "Menu" }).press("Enter");
  await page.keyboard.press("Tab");
  await expect(page.getByRole("link", { name: "Review" })).toBeFocused();
  await page.getByRole("link", { name: "Settings" }).press("Enter");
  await expect(page).toHaveTitle("Settings · Evenhand");
  await expect(page.getByRole("main")).toBeFocused();
  await expect(page.getByRole("button", { name: "Shut down" })).toBeHidden();
});

test("a screen first opened with no connection fills in when it is back", async ({ page, context }) => {
  await page.goto("/");
  await expect(page.getByRole("heading", { name: "Review" })).toBeVisible();
  await context.setOffline(true);
  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await context.setOffline(false);
  await expect(page.getByRole("list", { name: "History" }).or(page.getByText("No saved check yet"))).toBeVisible();
  await expect(page.getByRole("alert")).toBeHidden();
});
