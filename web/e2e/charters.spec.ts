import type { Schemas } from "../src/api/types";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

const ALLOTMENTS = {
  name: "Allotment society",
  community: "the plot holders of Mill Lane",
  subject: "Growing fruit and vegetables, and running the allotments.",
  categories: { growing: { description: "Sowing, soil, pests and harvests" } },
};

test("a charter is edited, tried, saved and restored", async ({ page, request }) => {
  await request.put("/v1/charters/allotments", { data: { content: ALLOTMENTS } });
  await page.goto("/#/charters");
  await expect(page.getByText("6 rules · 1 category")).toBeVisible();
  await expectSound(page, "charters");
  await page.getByRole("link", { name: "Allotment society" }).click();
  const save = page.getByRole("button", { name: "Save", exact: true });
  const patterns = page.getByRole("textbox", { name: "Words that break it" });

  await test.step("faults are shown at their fields, the server's too", async () => {
    await page.getByRole("tab", { name: "Rules" }).click();
    await page.getByRole("button", { name: "Add a rule" }).click();
    await page.getByRole("textbox", { name: "Name of the rule" }).fill("selling");
    await patterns.fill("(for sale");
    await page.getByRole("tab", { name: "General" }).click();
    await save.click();
    const clause = page.getByRole("textbox", { name: "Clause, in English" });
    await expect(clause).toBeFocused();
    await expect(clause).toHaveAccessibleDescription(/at least one language/);
    await clause.fill("Produce is not sold through the forum.");
    await save.click();
    await expect(patterns).toHaveAccessibleDescription(/pattern "\(for sale"/);
    await patterns.fill("for sale");
    await page.getByRole("combobox", { name: "When these words are found" }).selectOption("high");
  });

  await test.step("the draft is tried without being saved", async () => {
    await page.getByRole("textbox", { name: "Sample texts" }).fill("I have ripe tomatoes for sale at plot 12.");
    await page.getByRole("button", { name: "Try on these texts" }).click();
    const result = page.getByRole("list", { name: "Results of the trial" }).getByRole("listitem");
    await expect(result).toContainText(/Reject.*Selling/);
    await expect(result.locator("mark").filter({ hasText: "for sale" })).toBeVisible();
    expect(await (await request.get("/v1/charters/allotments/versions")).json()).toHaveLength(1);
    await expectSound(page, "charter-rules");
  });

  await test.step("edits outlive a wrong turn and a reload", async () => {
    await page.getByRole("link", { name: "Batches" }).click();
    await page.getByRole("button", { name: "Keep editing" }).click();
    page.once("dialog", (dialog) => void dialog.accept());
    await page.reload();
    await save.click();
    await expect(page.getByText("Version 2 · saved by local")).toBeVisible();
    await expect(save).toBeHidden();
    const saved = (await (await request.get("/v1/charters/allotments")).json()) as Schemas["CharterView"];
    expect(saved.content.rules.selling).toMatchObject({ patterns: ["for sale"], severity: "high" });
  });

  await test.step("an earlier version is viewed and restored, to the letter", async () => {
    await page.getByRole("button", { name: "Versions" }).click();
    await page.getByRole("link", { name: "Version 1" }).click();
    await expect(page.getByText("differs from the version in force in: Rules.")).toBeVisible();
    await expect(page.getByRole("textbox", { name: "Community" })).not.toBeEditable();
    await page.getByRole("button", { name: "Restore this version" }).click();
    await expect(page.getByText("Version 3 · saved by local")).toBeVisible();
    const versions = (await (await request.get("/v1/charters/allotments/versions")).json()) as { version: string }[];
    expect(versions[0]!.version).toBe(versions[2]!.version);
  });
});

test("a new charter starts as a copy, and a colleague's save is not overwritten unasked", async ({ page, request }) => {
  await page.goto("/#/charters");
  await page.getByRole("button", { name: "New charter" }).click();
  await page.getByRole("textbox", { name: "Identifier" }).fill("budget-2027");
  await page.keyboard.press("Enter");
  const save = page.getByRole("button", { name: "Save", exact: true });
  await page.getByRole("textbox", { name: "Name" }).fill("Participatory budget");
  await save.click();
  await expect(page.getByRole("heading", { name: "Participatory budget" })).toBeVisible();
  await expectSound(page, "charter");

  await page.getByRole("tab", { name: "Sensitivity" }).click();
  await page.getByRole("textbox", { name: "Spam: Review from" }).fill("0.4");
  await request.put("/v1/charters/budget-2027", { data: { content: ALLOTMENTS } });
  await save.click();
  await expect(page.getByRole("dialog")).toContainText("They changed: General and Categories.");
  await page.getByRole("button", { name: "Save mine anyway" }).click();
  await expect(page.getByText("Version 3 · saved by local")).toBeVisible();
  const saved = (await (await request.get("/v1/charters/budget-2027")).json()) as Schemas["CharterView"];
  expect(saved.content).toMatchObject({ name: "Participatory budget", thresholds: { spam: { review: 0.4 } } });
});
