import type { APIRequestContext } from "@playwright/test";
import { join } from "node:path";
import type { Schemas } from "../src/api/types";
import { expectSound } from "./support/looks";
import { reviewScreen } from "./support/review";
import { REPOSITORY } from "./support/server";
import { expect, test } from "./support/test";

const POSTER = join(REPOSITORY, "examples/poster.png");
const MARKUP = '<img src=x onerror="alert(1)"> <b>Hiring</b>';

async function storedRuns(request: APIRequestContext): Promise<number> {
  return ((await (await request.get("/v1/runs")).json()) as Schemas["Page_RunView_"]).total;
}

test.beforeEach(({ page }) => page.goto("/"));

test("an advert is reviewed as it is typed, fixed, and never stored", async ({ page, request, context }) => {
  const { editor, marks, findings, headline, button, download } = reviewScreen(page);
  const advert = `🎉👩🏽‍💻 ${MARKUP}\nWe need a salesman. You will report to the chairman.`;
  const before = await storedRuns(request);
  await expect(headline).toContainText("Nothing to check yet");
  await expectSound(page, "review-empty");

  await editor.fill(advert);
  await expect(marks.filter({ hasText: "man" })).toHaveText(["salesman", "chairman"]);
  await expect(findings.filter({ hasText: "salesman" })).toContainText(/Gender.*Severity/);
  await expect(page.getByRole("main").locator("img, b")).toHaveCount(0);

  await button(/^Replace with .*: salesman$/).press("Enter");
  await expect(editor).toHaveValue(advert.replace("salesman", "salesperson"));
  await expect(page.getByRole("heading", { name: "Result" })).toBeFocused();
  await expect(marks.filter({ hasText: "man" })).toHaveText(["chairman"]);
  await button("Undo").click();
  await expect(editor).toHaveValue(advert);
  await editor.press("Control+Shift+Z");
  await expect(editor).toHaveValue(/salesperson/);

  await button("Apply all suggestions").click();
  await expect(editor).toHaveValue(
    /^🎉.*<b>Hiring<\/b>\nWe need a salesperson\. You will report to the chair(person)?\.$/,
  );
  await expect(button("Copy text")).toBeVisible();
  await expect(marks.filter({ hasText: "man" })).toHaveCount(0);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await button("Copy text").click();
  const fixed = await editor.inputValue();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(fixed);
  expect(String(await download("Text (.txt)"))).toBe(fixed);
  expect(await storedRuns(request)).toBe(before);
});

test("suggestions applied one by one give the server's own rewrite", async ({ page }) => {
  const { editor, marks, findings, headline, timeline, button, download } = reviewScreen(page);
  await button("Try an example").click();
  await expect(headline).toContainText("passages to reconsider");
  await expect(timeline).toContainText("Done in");
  await editor.click({ position: await marks.filter({ hasText: "salesman" }).evaluate(middleOf) });
  await expect(findings.getByRole("button", { pressed: true })).toHaveText("salesman");
  await expectSound(page, "review-advert");
  expect(String(await download("Report (.html)"))).toContain("salesman");

  const { rewritten, findings: found } = JSON.parse(String(await download("Full result"))) as Schemas["BiasResult"];
  for (const { text_span: words } of found.filter(({ replacement }) => replacement !== null)) {
    await button(new RegExp(`^(Replace with .*|Remove): ${words}$`)).click();
  }
  await expect(editor).toHaveValue(rewritten!);
  expect(rewritten).not.toContain("salesman");
});

function middleOf(mark: HTMLElement) {
  return { x: mark.offsetLeft + 10, y: mark.offsetTop + mark.offsetHeight / 4 };
}

test("a late answer is not shown on a newer text", async ({ page }) => {
  const { editor, marks, headline } = reviewScreen(page);
  const held = page.waitForRequest("**/v1/features/bias");
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/v1/features/bias", (route) => released.then(() => route.continue()), { times: 1 });
  await editor.fill("We need a salesman.");
  await held;
  await editor.fill("Write to our chairman today.");
  await expect(marks).toHaveText(["chairman"]);
  release();
  await page.unrouteAll({ behavior: "wait" });
  await expect(headline).toContainText("1 passage");
  await expect(marks).toHaveText(["chairman"]);
});

test("a poster shows its boxes and says what was not checked", async ({ page }) => {
  const { result, findings, editor, upload, button, download } = reviewScreen(page);
  await upload(POSTER);
  await expect(page.getByRole("radio", { name: "Bias in an image" })).toBeChecked();
  const salesman = findings.filter({ hasText: "salesman" });
  await salesman.getByRole("button").click();
  await expect(result.getByRole("note")).toContainText("what the picture shows");

  const answer = JSON.parse(String(await download("Full result"))) as Schemas["BiasResult"];
  const expected = answer.findings.find(({ text_span: words }) => words === "salesman")!.boxes[0]!;
  const picture = (await page.getByRole("img", { name: "The reviewed picture" }).boundingBox())!;
  const box = (await page.locator("[data-number][data-active]").boundingBox())!;
  const scale = answer.image_width! / picture.width;
  expect((box.x - picture.x) * scale).toBeCloseTo(expected.x, 0);
  expect((box.y - picture.y) * scale).toBeCloseTo(expected.y, 0);
  await expectSound(page, "review-poster");

  await button("Edit as text").click();
  await expect(editor).toHaveValue(/Harbour Motors/);
});

test("a risk report has its tier, chart and actions, and goes when the text changes", async ({ page }) => {
  const { result, editor, headline, choose, button, download } = reviewScreen(page);
  await choose("AI risk");
  await button("Try an example").click();
  await expect(headline).toContainText(/High-risk system.*Annex III/);
  const register = page.getByRole("table", { name: "Risk register" });
  await expect(register.getByRole("row").nth(1)).toContainText(/Severity.*NIST/);
  const bars = await result.getByRole("figure").locator("[data-severity]").allInnerTexts();
  await expect(register.getByRole("row")).toHaveCount(bars.reduce((rows, label) => rows + parseInt(label), 1));
  await expectSound(page, "review-risk");
  expect(String(await download("Risk register (.csv)"))).toContain("GOVERN");

  await editor.pressSequentially("x");
  await expect(headline).toContainText("The text has changed");
  await expect(register).toBeHidden();
});

test("a document fills the editor, and a file that cannot be reviewed loses nothing", async ({ page }) => {
  const { editor, marks, result, upload } = reviewScreen(page);
  const file = (name: string, content: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File([`Sales\r\n\r\n${"Good pay. ".repeat(90)}We need a salesman.\r\n`], "advert.txt"));
    return dropped;
  });
  await editor.dispatchEvent("drop", { dataTransfer });
  await expect(marks).toHaveText(["salesman"]);
  const unseenPixels = await editor.evaluate((area) => area.scrollHeight - area.clientHeight);
  expect(unseenPixels, "the text and its highlights wrap alike").toBeLessThan(2);
  await upload(file("rows.csv", "id,text\n1,More benches please\n2,More trees please\n"));
  await expect(result.getByRole("link", { name: "Start a batch" })).toBeVisible();
  await upload(file("broken.docx", "This is no Word document."));
  await expect(result.getByRole("alert")).toContainText("broken.docx");
  await expect(editor).toHaveValue(/We need a salesman/);
});

test("the examples for the charter, masking and correction each find something", async ({ page }) => {
  const { result, editor, marks, headline, choose, button, download } = reviewScreen(page);
  await choose("Charter");
  await button("Try an example").click();
  await expect(marks.filter({ hasText: "idiot" })).toBeVisible();
  await expect(headline).toContainText(/against the charter|moderator should read/);
  await expect(result.getByRole("note")).toContainText("whether the claims are true");
  await button(/^Rephrase: .*idiot/).click();
  const selected = (area: HTMLTextAreaElement) => area.value.slice(area.selectionStart, area.selectionEnd);
  expect(await editor.evaluate(selected)).toContain("idiot");

  await choose("Correct");
  await button("Try an example").click();
  await button("Apply all suggestions").click();
  await expect(editor).toHaveValue(/definitely think the library/);

  await choose("Anonymise");
  await button("Try an example").click();
  await expect(result.getByRole("group", { name: "Masked text" })).toContainText("[EMAIL_1]");
  expect(String(await download("Masked text"))).not.toContain("example.org");
});

test.describe("in French", () => {
  test.use({ locale: "fr-FR" });

  test("the examples are French and find something", async ({ page }) => {
    const examples = {
      "Biais d’un texte": "langue maternelle",
      "Biais d’une image": "30 ans",
      Charte: "abruti",
      Corriger: "acceuil",
      Anonymiser: "06 39 98 12 34",
    };
    for (const [mode, words] of Object.entries(examples)) {
      await page.getByRole("radio", { name: mode }).check();
      await page.getByRole("button", { name: "Essayer un exemple" }).click();
      await expect(page.locator("mark", { hasText: words })).toBeVisible();
    }
    await expectSound(page, "review-french");
  });
});

test("a past run is found in the history, with its timeline, and deleted", async ({ page, request }) => {
  const text = `${MARKUP} a salesman for Ouagadougou`;
  const answer = await request.post("/v1/features/bias", { data: { text } });
  const { metadata } = (await answer.json()) as Schemas["BiasResult"];
  const { marks, timeline, button } = reviewScreen(page);
  await page.getByRole("link", { name: "History" }).click();
  await expect(page.getByRole("link", { name: text })).toBeVisible();
  await expectSound(page, "history");
  await page.getByRole("searchbox").fill("ouagadougou");
  await expect(page.getByRole("list", { name: "History" }).getByRole("link")).toHaveCount(1);
  await page.getByRole("link", { name: text }).click();
  await expect(marks.filter({ hasText: "man" })).toHaveText(["salesman"]);
  await expect(timeline).toContainText(/Done in.*Plan.*ms.*Analyse.*encoder\..*Finish/);
  await expectSound(page, "past-run");

  await button("Delete").click();
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await expect(page.getByRole("heading", { name: "History" })).toBeVisible();
  await page.goto(`/#/runs/${metadata.run_id}`);
  await expect(page.getByRole("alert")).toContainText("may have been deleted");
});
