import { expect, test } from "vitest";
import { cut, fromCaret, toCaret } from "./spans";

const texts = (text: string, ...spans: [number, number][]) =>
  cut(
    text,
    spans.map(([start, end]) => ({ start, end })),
  ).map((piece) => [piece.text, ...piece.spans.map(({ start }) => start)]);

test("offsets count an emoji once", () => {
  expect(texts("🎉👍🏽 a lad", [6, 9])).toEqual([["🎉👍🏽 a "], ["lad", 6]]);
});

test("overlapping spans cut each other, the narrowest first", () => {
  expect(texts("abcdef", [0, 5], [2, 3], [4, 6])).toEqual([
    ["ab", 0],
    ["c", 2, 0],
    ["d", 0],
    ["e", 4, 0],
    ["f", 4],
  ]);
});

test("an empty span, or one past the end, loses no text", () => {
  expect(texts("abc", [1, 1], [2, 9], [7, 8])).toEqual([["a"], ["b"], ["c", 2]]);
  expect(texts("")).toEqual([]);
});

test("a caret counts an emoji twice and a Windows line end once", () => {
  const text = "🎉🎉🎉\r\nab";
  expect(toCaret(text, 6)).toBe(8);
  expect(fromCaret(text, 8)).toBe(6);
});
