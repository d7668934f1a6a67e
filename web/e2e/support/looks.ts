import { AxeBuilder } from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";
import { join } from "node:path";

const PHONE = { width: 390, height: 844 };

/**
 * The page as it stands has no serious axe finding and does not scroll sideways: light on a desktop, dark on a phone.
 * With SCREENSHOTS set to a folder, it is also saved there in both themes at both widths.
 */
export async function expectSound(page: Page, name: string): Promise<void> {
  const desktop = page.viewportSize()!;
  const folder = process.env.SCREENSHOTS;
  const views = [
    { device: "desktop", scheme: "light", checked: true },
    { device: "desktop", scheme: "dark", checked: false },
    { device: "phone", scheme: "light", checked: false },
    { device: "phone", scheme: "dark", checked: true },
  ] as const;
  for (const { device, scheme, checked } of views.filter((view) => view.checked || folder)) {
    const view = `${name}-${device}-${scheme}`;
    await show(page, device === "phone" ? PHONE : desktop, scheme);
    if (folder) await page.screenshot({ path: join(folder, `${view}.png`), fullPage: true });
    if (!checked) continue;
    expect.soft(await seriousFindings(page), view).toEqual([]);
    const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    await expect.poll(overflow, { message: `${view} scrolls sideways`, timeout: 5000 }).toBeLessThanOrEqual(0);
  }
  await show(page, desktop, "light");
}

async function show(page: Page, size: typeof PHONE, colorScheme: "light" | "dark"): Promise<void> {
  await page.setViewportSize(size);
  await page.emulateMedia({ colorScheme });
  await expect(page.locator("html")).toHaveAttribute("data-mantine-color-scheme", colorScheme);
  // Colours are measured once the transitions are over.
  await page.waitForFunction(() =>
    document.getAnimations().every((animation) => !(animation instanceof CSSTransition)),
  );
}

async function seriousFindings(page: Page): Promise<string[]> {
  const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ["violations"], preload: false });
  return (await axe.analyze()).violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 200)} ${node.failureSummary}`));
}
