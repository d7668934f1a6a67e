import type { Locator, Page } from "@playwright/test";
import { readFile } from "node:fs/promises";

/** The parts of the Review screen, in English. */
export function reviewScreen(page: Page) {
  const result = page.getByRole("region", { name: "Result" });
  return {
    result,
    editor: page.getByRole("textbox", { name: "Text to review" }),
    marks: page.getByRole("region", { name: "Document" }).locator("mark"),
    findings: result.getByRole("list", { name: "Findings" }).getByRole("listitem"),
    headline: result.getByRole("status"),
    timeline: page.getByRole("region", { name: "Timeline" }),
    button: (name: string | RegExp) => page.getByRole("button", { name }),
    choose: (mode: string) => page.getByRole("radio", { name: mode }).check(),
    upload: (file: Parameters<Locator["setInputFiles"]>[0]) => page.getByLabel("File to review").setInputFiles(file),
    download: async (item: string): Promise<Buffer> => {
      await result.getByRole("button", { name: "Download" }).click();
      const saved = page.waitForEvent("download");
      await page.getByRole("menuitem", { name: item }).click();
      return readFile(await (await saved).path());
    },
  };
}
