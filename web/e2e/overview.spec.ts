import { moderated, queueItems, rowsOf } from "./support/contributions";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

test("the overview counts volumes, and the advice that was overruled", async ({ page, request }) => {
  const batch = await moderated(request, "Spring consultation", [
    { text: "The mayor is a moron who has ruined the town centre." },
    { text: "Shut up, you stupid moron, nobody asked you." },
    { text: "Could the library stay open on Saturday afternoons?" },
    { text: "The council should plant more trees along the avenue." },
    { text: "I suggest a youth club in the old post office." },
  ]);
  const [first, second] = await queueItems(request, batch);
  await request.post("/v1/decisions", { data: { items: [{ id: first!.id, revision: 0 }], decision: "reject" } });
  await request.post("/v1/decisions", { data: { items: [{ id: second!.id, revision: 0 }], decision: "accept" } });

  await page.goto("/#/overview");
  await page.getByRole("combobox", { name: "Batch" }).selectOption(batch);
  await expect(page.getByRole("group", { name: "Contributions" })).toContainText("Contributions560%");
  await expect(page.getByRole("group", { name: "Advice overruled" })).toContainText("50%");
  const advice = page.getByRole("region", { name: "Advice and decisions" });
  await expect(advice.getByRole("row", { name: /^Reject/ }).getByRole("cell")).toHaveText(["2", /^1 .*against/, "1"]);
  await expectSound(page, "overview");

  const byDay = page.getByRole("region", { name: "By day" });
  await byDay.getByText("Table").click();
  await expect(byDay.getByRole("cell")).toHaveText(["3", "0", "2", "2"]);

  await page.getByRole("link", { name: "1 of 2 decisions" }).click();
  await expect(rowsOf(page)).toHaveText([/Accepted.*Shut up/]);
});
