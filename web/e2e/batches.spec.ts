import { readFile } from "node:fs/promises";
import { frenchCsv } from "./support/contributions";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

test("an unreadable file is explained, and an ambiguous one asks for its column", async ({ page }) => {
  await page.goto("/#/batches/new");
  const file = page.locator("input[type=file]");
  const start = page.getByRole("button", { name: "Start the batch" });
  await expect(page.getByText("Drop a spreadsheet here")).toBeVisible();
  await expectSound(page, "batch-drop");
  await file.setInputFiles({ name: "broken.xlsx", mimeType: "application/zip", buffer: Buffer.from("PK\x03\x04torn") });
  await expect(page.getByRole("alert")).toContainText("broken.xlsx");
  await expect(start).toBeDisabled();

  await page.getByRole("button", { name: "Choose another file" }).click();
  await file.setInputFiles(
    frenchCsv("survey.csv", [
      ["What do you like here?", "What would you change?"],
      ["The market on Saturday is lovely.", "Please repair the benches in the park."],
      ["The walk along the river is quiet.", "We need a later bus to the station."],
    ]),
  );
  await expect(page.getByRole("alert")).toContainText("Which column holds the text?");
  await expect(start).toBeDisabled();
  await page.getByRole("combobox", { name: "Text" }).selectOption("What would you change?");
  await page.getByRole("radio", { name: "Masking" }).check();
  await start.click();
  await expect(page.getByRole("region", { name: "Rows" }).getByRole("listitem")).toHaveText([/benches/, /later bus/]);
  await expect(page.getByRole("link", { name: "Moderate" })).toHaveCount(0);
});

test("a misleading header is set aside, and a workbook goes out and comes back in", async ({ page }) => {
  const file = page.locator("input[type=file]");
  const rows = page.getByRole("region", { name: "Rows" }).getByRole("listitem");
  const start = page.getByRole("button", { name: "Start the batch" });
  await page.goto("/#/batches/new");
  await file.setInputFiles(
    frenchCsv("idées.csv", [
      ["Objet", "Contenu"],
      ["Formulaire", "Un marché le soir, près du port."],
    ]),
  );
  await expect(page.getByRole("combobox", { name: "Title" })).toHaveValue("Objet");
  await page.getByRole("combobox", { name: "Title" }).selectOption({ label: "None" });
  await expect(page.getByRole("columnheader", { name: "Objet", exact: true })).toBeVisible();
  await start.click();
  await expect(rows).toHaveText([/marché le soir/]);
  await expect(rows).not.toContainText("Formulaire");

  await page.getByRole("button", { name: "Export" }).click();
  await page.getByRole("dialog").getByRole("combobox", { name: "Format" }).selectOption("xlsx");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download" }).click(),
  ]);
  const name = download.suggestedFilename();
  expect(name).toMatch(/\.xlsx$/);
  await page.goto("/#/batches/new");
  await file.setInputFiles({ name, mimeType: "application/zip", buffer: await readFile(await download.path()) });
  await expect(page.getByRole("cell", { name: "Un marché le soir, près du port." }).first()).toBeVisible();
  await start.click();
  await expect(rows).toHaveText([/Formulaire.*marché le soir/]);
});

test("a failed row says why", async ({ page }) => {
  await page.goto("/#/batches/new");
  const lines = ['{"text": "Please plant trees along the avenue."}', '{"text": "cut off', '{"text": "Thank you all."}'];
  const buffer = Buffer.from(lines.join("\n"));
  await page.locator("input[type=file]").setInputFiles({ name: "forum.jsonl", mimeType: "text/plain", buffer });
  await page.getByRole("button", { name: "Start the batch" }).click();
  await expect(page.getByRole("status").filter({ hasText: "Finished" })).toBeVisible();
  await expect(page.getByRole("group", { name: "Failed" })).toContainText("1");
  await expectSound(page, "batch");
  await page.getByRole("radiogroup", { name: "Rows to show" }).getByText("Failed").click();
  await expect(page.getByRole("region", { name: "Rows" }).getByRole("listitem")).toHaveText([/No\. 2.*JSON/]);
  await page.getByRole("main").getByRole("link", { name: "Batches" }).click();
  await expect(page.getByRole("listitem").filter({ hasText: "forum.jsonl" })).toContainText("1 failed");
  await expectSound(page, "batches");
});

test("a batch under way is stopped, and then deleted", async ({ page, request }) => {
  const text = (number: number) => `Lamp post ${number} on the ring road has been out since the storm in November.`;
  const documents = Array.from({ length: 8000 }, (_, at) => ({ text: text(at) }));
  await page.goto("/#/batches");
  await request.post("/v1/batches", { data: { name: "Street lighting", features: ["validate"], documents } });
  await page.reload();
  await page.getByRole("link", { name: "Street lighting" }).click();
  await expect(page.getByRole("progressbar", { name: "Progress" })).toBeAttached();
  await page.getByRole("button", { name: "Stop", exact: true }).click();
  await page.getByRole("button", { name: "Stop the batch" }).click();
  await expect(page.getByRole("status").filter({ hasText: "Stopped" })).toBeVisible();

  const address = page.url();
  await page.getByRole("button", { name: "Delete the batch" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete the batch" }).click();
  await expect(page.getByRole("heading", { name: "Batches" })).toBeVisible();
  await page.goto(address);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("may have been deleted");
});
