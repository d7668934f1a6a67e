import type { Page } from "@playwright/test";
import { moderated, queueItems, rowsOf } from "./support/contributions";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

const INSULT = "The mayor is a moron who has ruined the town centre.";
const ADVERT = "Click here to earn €500 a day from home at www.easy-cash.example";
const PROPOSAL = "Could the library stay open on Saturday afternoons?";

const told = (page: Page, words: string) => expect(page.getByRole("status").filter({ hasText: words })).toBeVisible();
const opened = (page: Page) => page.getByRole("region", { name: "Open contribution" });

test("two moderators cannot overwrite each other unawares", async ({ request, server, page, pageOf }) => {
  const batch = await moderated(request, "Shared work", [{ text: INSULT }]);
  const anne = await pageOf(server.key("Anne", "moderator"));
  for (const each of [anne, page]) {
    await each.goto(`/#/queue?batch=${batch}`);
    await expect(opened(each)).toContainText(INSULT);
  }
  await anne.keyboard.press("a");
  await told(anne, "Contribution 1 accepted.");

  await page.keyboard.press("r");
  await page.getByRole("textbox", { name: "In your own words" }).fill("It insults the mayor.");
  await page.keyboard.press("Control+Enter");
  const clash = page.getByRole("dialog", { name: "Somebody got there first" });
  await expect(clash).toContainText("Anne · Accepted");
  expect((await queueItems(request, batch))[0]!.latest).toMatchObject({ decision: "accept", decided_by: "Anne" });
  await expectSound(page, "queue-conflict");

  await clash.getByRole("button", { name: "Apply mine" }).click();
  await told(page, "Contribution 1 rejected.");
  expect((await queueItems(request, batch))[0]!.latest?.statement).toContain("It insults the mayor.");

  await anne.keyboard.press("u");
  await expect(anne.getByRole("dialog", { name: "This can no longer be undone" })).toContainText("local · Rejected");
  await anne.keyboard.press("Escape");

  await anne.goto(`/#/queue?batch=${batch}&state=decided`);
  await expect(opened(anne)).toContainText("Rejected by local");
  await expectSound(anne, "queue-decided");
  await anne.keyboard.press("a");
  await anne.getByRole("dialog", { name: "already decided" }).getByRole("button", { name: "Leave it" }).click();
  expect((await queueItems(request, batch))[0]!.latest?.decision).toBe("reject");
});

test("insisting never reaches the copies that a colleague had decided earlier", async ({ request, page }) => {
  const copies = [INSULT, INSULT, ADVERT, ADVERT, ADVERT].map((text) => ({ text }));
  const batch = await moderated(request, "Stragglers", copies);
  const ids = (await queueItems(request, batch)).map(({ id }) => id);
  const reject = async (...positions: number[]) => {
    const items = positions.map((at) => ({ id: ids[at], revision: 0 }));
    await expect(await request.post("/v1/decisions", { data: { items, decision: "reject" } })).toBeOK();
  };
  const clash = page.getByRole("dialog", { name: "Somebody got there first" });
  await reject(0, 2);

  await page.goto(`/#/queue?batch=${batch}&type=attack`);
  await expect(opened(page)).toContainText(INSULT);
  await reject(1);
  await page.keyboard.press("a");
  await clash.getByRole("button", { name: "Apply mine" }).click();
  await told(page, "Contribution 2 accepted.");

  await page.goto(`/#/queue?batch=${batch}&type=spam`);
  await expect(opened(page)).toContainText(ADVERT);
  await reject(3, 4);
  await page.keyboard.press("a");
  await expect(clash).toContainText("now stands for other contributions");
  await expect(clash.getByRole("button", { name: "Apply mine" })).toHaveCount(0);
  const decisions = (await queueItems(request, batch)).map(({ latest }) => latest?.decision);
  expect(decisions).toEqual(["reject", "accept", "reject", "reject", "reject"]);
});

test("a key works from the instant that the change before it is announced", async ({ request, page }) => {
  const batch = await moderated(request, "Quick hands", [{ text: PROPOSAL }]);
  await page.goto(`/#/queue?batch=${batch}&state=all`);
  await expect(opened(page)).toContainText(PROPOSAL);
  await page.keyboard.press("c");
  await expect(page.getByRole("dialog").getByRole("option").first()).toBeVisible();
  await page.evaluate(() => {
    const watcher = new MutationObserver(() => {
      if (!document.body.textContent.includes("Contribution 1 recategorised.")) return;
      watcher.disconnect();
      document.activeElement?.dispatchEvent(new KeyboardEvent("keydown", { key: "a", bubbles: true }));
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await page.getByRole("dialog").getByRole("option").last().click();
  await told(page, "Contribution 1 accepted.");
});

test("text stays text, and offsets are right after an emoji", async ({ request, page }) => {
  const text = "👨‍👩‍👧🎉 <img src=x onerror=alert(1)> You are a moron. 🚲 Ask the caretaker or write to sam@example.org";
  const batch = await moderated(request, "Awkward text", [{ text }]);
  await page.goto(`/#/queue?batch=${batch}&state=all`);
  const quoted = opened(page).getByRole("blockquote");
  await expect(quoted).toHaveText(text);
  const [item] = await queueItems(request, batch);
  await expect(quoted.locator("mark")).toHaveText(item!.result.findings.map(({ text_span }) => text_span));
  await expect(quoted.locator("mark").filter({ hasText: "moron" })).toHaveCount(1);

  await page.keyboard.press("m");
  const original = page.getByRole("group", { name: "Original text" });
  // As a hurried drag would: only the middle of the word.
  await original.locator("span").evaluate(({ firstChild: node }) => {
    const at = node!.textContent!.indexOf("caretaker");
    getSelection()!.setBaseAndExtent(node!, at + 2, node!, at + 6);
  });
  await expect(page.getByRole("textbox", { name: "Words to mask" })).toHaveValue("caretaker");
  await page.getByRole("button", { name: "Mask", exact: true }).click();
  await page.getByRole("button", { name: "Unmask “sam@example.org”" }).click();
  await page.getByRole("button", { name: "Save" }).click();
  await expect(opened(page).getByRole("group", { name: "As it would be published" })).toContainText(
    /🚲 Ask the \[PERSONNE_\d\] or write to sam@example.org/u,
  );
});

test("the queue pages and filters on the server, worst first", async ({ request, page }) => {
  const copies = Array.from({ length: 52 }, () => ({ text: ADVERT }));
  const batch = await moderated(request, "Campaign", [{ text: PROPOSAL }, ...copies]);
  const rows = rowsOf(page);
  await page.goto(`/#/queue?batch=${batch}&state=undecided`);
  await expect(rows).toHaveText([/52 alike/, /library/]);

  await page.getByRole("combobox", { name: "Ground" }).selectOption("spam");
  await expect(rows).toHaveCount(1);
  await rows.getByRole("button").click();
  await page.keyboard.press("g");
  await expect(rows).toHaveCount(50);
  await page.getByRole("button", { name: "Page 2" }).click();
  await expect(rows).toHaveCount(2);
  await page.reload();
  await expect(rows).toHaveCount(2);

  await page.keyboard.press("t");
  await page.keyboard.press("a");
  await told(page, "2 contributions accepted.");
  await expect(rows).toHaveCount(50);
  await page.keyboard.press("g");
  await expect(rows).toHaveText([/50 alike/]);

  await page.keyboard.press("c");
  await expect(page.getByPlaceholder("Type to find a category")).toBeFocused();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await expect(rows.getByRole("button")).toBeFocused();

  await page.keyboard.press("?");
  await page.getByRole("switch", { name: "Use these shortcuts" }).uncheck({ force: true });
  await page.keyboard.press("Escape");
  await page.keyboard.press("x");
  await expect(rows.getByRole("checkbox")).not.toBeChecked();
});

test("on a phone, a ground is chosen where the engine found none", async ({ request, page }) => {
  const batch = await moderated(request, "On the move", [{ text: PROPOSAL }, { text: INSULT }]);
  await page.setViewportSize({ width: 390, height: 844 });
  await page.goto(`/#/queue?batch=${batch}&state=undecided`);
  await rowsOf(page).getByRole("button", { name: "library" }).click();
  await expect(rowsOf(page)).toHaveCount(0);
  await page.getByRole("button", { name: "Reject" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("button", { name: "Reject" })).toBeDisabled();
  await dialog.getByRole("checkbox", { name: "Off topic" }).check();
  await dialog.getByRole("button", { name: "Reject" }).click();
  await told(page, "Contribution 1 rejected.");
  await expect(opened(page)).toContainText(INSULT);
  await page.goBack();
  await expect(rowsOf(page)).toHaveCount(1);
  expect((await queueItems(request, batch))[0]!.latest?.grounds).toEqual(["off_topic"]);
});
