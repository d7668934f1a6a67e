import { expect, test } from "vitest";
import { masked, occurrences, wholeWords, withMasks, wordsAt, type Mask } from "./masks";

const fields = { title: "🎣 Léo", text: "👍🏽 Merci à LÉO, pas à Léonie (06 12). Léo\nd’Arc." };
const found = (words: string) => occurrences(fields, words).map((place) => wordsAt(fields, place));

test("typed words are found whole, in both fields, in code points", () => {
  expect(found("léo")).toEqual(["Léo", "LÉO", "Léo"]);
  expect(occurrences(fields, "léo")[0]).toEqual({ field: "title", start: 2, end: 5 });
  expect(found(" Léo d'Arc ")).toEqual(["Léo\nd’Arc"]);
});

test("typed words are never a pattern", () => {
  expect(found("(06 12)")).toEqual(["(06 12)"]);
  expect(found(".*")).toEqual([]);
  expect(found("[a-")).toEqual([]);
  expect(found("  ")).toEqual([]);
});

test("a selection grows to whole words and sheds its spaces", () => {
  expect(wholeWords("😀 chez Marie Durand ", { start: 9, end: 15 })).toEqual({ start: 7, end: 19 });
  expect(wholeWords("😀 chez Marie Durand ", { start: 6, end: 13 })).toEqual({ start: 7, end: 12 });
  expect(wholeWords("un  mot", { start: 2, end: 4 })).toEqual({ start: 4, end: 4 });
});

test("masks never overlap, and adding one hides no less than before", () => {
  const text = { title: "", text: "😀 12 rue Victor Hugo, chez Victor" };
  const address: Mask = { field: "text", start: 2, end: 20, type: "ADRESSE" };
  const named = withMasks([address], occurrences(text, "Victor"), "PERSONNE");
  expect(masked(text, named, "text")).toBe("😀 [ADRESSE], chez [PERSONNE]");
  const joined = withMasks(named, occurrences(text, "Hugo, chez"), "IDENTIFIANT");
  expect(masked(text, joined, "text")).toBe("😀 [IDENTIFIANT] [PERSONNE]");
});
