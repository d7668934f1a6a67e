import { expect, test } from "vitest";
import type { Finding } from "../../api/types";
import { excerptOf } from "./excerpt";

function marked(before: string): [excerpt: string, words: string] {
  const start = Array.from(before).length;
  const findings = [{ field: "text", start_char: start, end_char: start + 5 } as Finding];
  const { text, highlights } = excerptOf({ title: "", text: `${before}clown, really.`, findings });
  return [text, Array.from(text).slice(highlights[0]!.start, highlights[0]!.end).join("")];
}

test("an early finding leaves the opening as it is", () => {
  expect(marked("😀\nA ")).toEqual(["😀 A clown, really.", "clown"]);
});

test("a late finding is brought into view, and still marks its own words", () => {
  const [excerpt, words] = marked("🚲 more lanes ".repeat(60));
  expect(excerpt).toMatch(/^…\S.{30,50}clown, really\.$/u);
  expect(words).toBe("clown");
});
