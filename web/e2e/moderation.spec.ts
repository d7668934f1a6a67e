import type { Page } from "@playwright/test";
import { readFile } from "node:fs/promises";
import { frenchCsv, readCsv, rowsOf, steadyCharter } from "./support/contributions";
import { expectSound } from "./support/looks";
import { expect, test } from "./support/test";

test.use({ locale: "fr-FR" });

const ADVERT = "Cliquez ici pour gagner 500 € par jour depuis chez vous sur www.argent-facile.example";
const EXPORT = frenchCsv("concertation-été.csv", [
  ["Référence", "Auteur", "Titre", "Contribution"],
  [
    "V-1",
    "Odile Marchand",
    "Médiathèque",
    "La médiathèque pourrait ouvrir le samedi après-midi ; c’est le cœur du bourg.",
  ],
  [
    "V-2",
    "Paul Girard",
    "Stationnement",
    "Le maire est un connard et un abruti, il a encore supprimé des places de parking.",
  ],
  ["V-3", "Promo Un", "", ADVERT],
  ["V-4", "Promo Deux", "", `${ADVERT} !!`],
  ["V-5", "Promo Trois", "", `${ADVERT}, vite`],
  ["V-6", "Luc Perrin", "Travaux", "L’adjoint aux travaux est un gros connard, la rue est toujours défoncée."],
  [
    "V-7",
    "Inès Faure",
    "Jardins",
    "La mairie pourrait créer des jardins partagés près de la maison aux volets bleus. Écrivez-moi à ines.faure@example.org.",
  ],
  ["V-8", "Marc Leroy", "Vélo", "Il faudrait une piste cyclable entre le collège et le gymnase."],
  ["V-9", "Zoé Blanc", "Cantine", "Je propose davantage de produits locaux à la cantine de l’école."],
]);

async function exported(page: Page, kind: string) {
  await page.getByRole("button", { name: "Exporter" }).click();
  await page.getByRole("radio", { name: kind }).check();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Télécharger" }).click(),
  ]);
  await expect(page.getByRole("dialog")).toBeHidden();
  return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
}

test("a French spreadsheet is uploaded, moderated from the keyboard and exported", async ({ page, request }) => {
  const rows = rowsOf(page);
  const open = page.getByRole("region", { name: "Contribution ouverte" });
  const dialog = page.getByRole("dialog");
  const told = (words: string | RegExp) => expect(page.getByRole("status").filter({ hasText: words })).toBeVisible();
  const press = (key: string) => page.keyboard.press(key);
  async function search(words: string) {
    await press("/");
    await press("ControlOrMeta+a");
    await page.keyboard.type(words);
    await press("Enter");
    await expect(rows).toHaveCount(1);
  }

  await test.step("the columns are confirmed, and a reload keeps the file and the choices", async () => {
    const charter = await steadyCharter(request);
    await page.goto("/#/batches/new");
    await page.locator("input[type=file]").setInputFiles(EXPORT);
    await expect(page.getByRole("cell", { name: "c’est le cœur du bourg" })).toBeVisible();
    await expect(page.getByRole("combobox", { name: "Texte" })).toHaveValue("Contribution");
    await expect(page.getByRole("checkbox", { name: "Auteur" })).toBeChecked();
    await page.getByRole("switch", { name: "Corriger l’orthographe" }).check({ force: true });
    await page.getByRole("combobox", { name: "Charte" }).selectOption(charter);
    await page.reload();
    await expect(page.getByRole("switch", { name: "Corriger l’orthographe" })).toBeChecked();
    await expect(page.getByRole("combobox", { name: "Identifiant" })).toHaveValue("Référence");
    await expectSound(page, "batch-setup");
    await page.getByRole("button", { name: "Lancer le lot" }).click();
    await expect(page.getByRole("heading", { name: EXPORT.name })).toBeVisible();
    await page.reload();
    await told("Terminé");
    await expect(page.getByRole("group", { name: "Lignes analysées" })).toContainText("9 / 9");
    await page.getByRole("link", { name: "Modérer" }).click();
  });

  await test.step("only what needs a person is listed, with the copies as one", async () => {
    await expect(rows).toHaveCount(3);
    await expect(rows.filter({ hasText: "3 similaires" })).toContainText("gagner 500 €");
    await expect(rows.filter({ hasText: "Stationnement" }).locator("mark").first()).toContainText("connard");
    await expectSound(page, "queue");
  });

  await test.step("a decision is undone, even after a reload", async () => {
    await search("parking");
    await press("a");
    await told("Contribution n° 2 acceptée.");
    await page.reload();
    await expect(page.getByRole("searchbox")).toHaveValue("parking");
    await expect(page.getByText("Aucune contribution ne correspond")).toBeVisible();
    await press("u");
    await told("Action annulée");
    await expect(rows).toHaveCount(1);
  });

  await test.step("a rejection drafts a statement, which is edited", async () => {
    await press("r");
    await expect(dialog.getByRole("checkbox", { name: "Attaque personnelle" })).toBeChecked();
    const statement = dialog.getByRole("textbox", { name: "Exposé des motifs", exact: true });
    await expect(statement).toHaveValue(/connard.*Voies de recours/s);
    await expectSound(page, "queue-reject");
    await statement.focus();
    await press("ControlOrMeta+End");
    await page.keyboard.type(" Cordialement, la mairie.");
    await press("Control+Enter");
    await told("Contribution n° 2 refusée.");
  });

  await test.step("the rest is rejected in bulk, the whole group with it", async () => {
    await page.getByRole("button", { name: "Effacer les filtres" }).first().click();
    await expect(rows).toHaveCount(2);
    await press("x");
    await press("j");
    await press("x");
    await told("4 sélectionnées");
    await press("r");
    await expect(dialog.getByRole("button", { name: "Refuser les 4" })).toBeFocused();
    await press("Enter");
    await told("4 contributions refusées.");
    await expect(page.getByText("Tout est traité")).toBeVisible();
  });

  await test.step("a masking is mended and a category changed", async () => {
    await page.getByRole("button", { name: "Les parcourir" }).click();
    await expect(rows).toHaveCount(4);
    await search("jardins");
    await expect(open.getByRole("group", { name: "Version à publier" })).toContainText("[EMAIL_1]");
    await press("m");
    await dialog.getByRole("combobox", { name: "Type de donnée" }).selectOption("ADRESSE");
    await dialog.getByRole("textbox", { name: "Mots à masquer" }).fill("la maison aux volets bleus");
    await press("Enter");
    await expect(dialog.getByRole("group", { name: "Version à publier" })).toContainText("près de [ADRESSE].");
    await expectSound(page, "queue-masks");
    await dialog.getByRole("button", { name: "Enregistrer" }).click();
    await told(/Masquage de la contribution n° 7/);
    await press("c");
    await expect(dialog.getByPlaceholder("Rechercher une catégorie")).toBeFocused();
    await page.keyboard.type("jeun");
    await expect(dialog.getByRole("option")).toHaveCount(1);
    await press("Enter");
    await told("Contribution n° 7 reclassée.");
    await press("a");
    await told("Contribution n° 7 acceptée.");
  });

  await test.step("the files hold the decisions, and no personal data", async () => {
    const reviewed = await exported(page, "Fichier analysé");
    expect(reviewed.name).toBe("concertation-été-reviewed.csv");
    const lines = readCsv(reviewed.text);
    expect(lines.map((line) => line.decision).join()).toBe(",reject,reject,reject,reject,reject,accept,,");
    expect(lines[0]).toMatchObject({ Référence: "V-1", Contribution: expect.stringContaining("; c’est le cœur") });
    expect(lines[1]!.statement_of_reasons).toMatch(/Cordialement, la mairie\.$/);
    expect(lines[6]).toMatchObject({ category: "jeunesse", decided_by: "local" });
    expect(lines[6]!.Contribution).toContain("près de [ADRESSE_1]. Écrivez-moi à [EMAIL_1].");
    expect(reviewed.text).not.toMatch(/Auteur|Odile|volets bleus|ines\.faure/);

    const published = readCsv((await exported(page, "Contributions publiables")).text);
    expect(published.map(({ id }) => id)).toEqual(["V-1", "V-7", "V-8", "V-9"]);

    const labelled = (await exported(page, "Lignes étiquetées")).text.trim().split("\n");
    const flags = labelled.map((line) => (JSON.parse(line) as { flag: boolean }).flag);
    expect(flags).toEqual([true, true, true, true, true, false]);
  });

  await test.step("the log has every step, the undo too", async () => {
    await page.getByRole("link", { name: "Journal des décisions" }).click();
    const entries = page.getByRole("list", { name: "Journal des décisions" }).getByRole("listitem");
    await expect(entries).toHaveCount(10);
    await expect(entries.nth(8)).toContainText("Remise dans la file");
    await expectSound(page, "queue-log");
    expect(readCsv((await exported(page, "Journal des décisions")).text)).toHaveLength(10);
  });
});
