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
