import { describe, expect, test } from "vitest";
import MENDING from "../../../../tests/bias/mending.json";
import type { AnyResult, Finding } from "../../api/types";
import { apply } from "./applying";
import { carryOver } from "./carrying";
import { currentAnswer, EMPTY, reduce, type Action } from "./draft";

function findingOf(text: string, words: string, more: Partial<Finding> = {}): Finding {
  const start = Array.from(text.slice(0, text.indexOf(words))).length;
  const place = { field: "text", text_span: words, start_char: start, end_char: start + Array.from(words).length };
  return { ...place, source: "rule", replacement: null, ...more } as Finding;
}

function resultOf(text: string, findings: Finding[] = []): AnyResult {
  return { text, findings, status: "success", image_width: null, metadata: { llm_provider: "ollama" } } as AnyResult;
}

type Case = [language: string | null, text: string, words: string, replacement: string, expected: string];

test.each<Case>([
  ...(MENDING as Case[]),
  [null, "Call a Smith.", "Smith", "[PERSONNE_1]", "Call a [PERSONNE_1]."],
  [null, "It is a a egg", "a a", "a", "It is a egg"],
])("applying a suggestion (%s): %s", (language, text, words, replacement, expected) => {
  expect(apply(text, findingOf(text, words, { replacement }), language)).toBe(expected);
});

test.each([
  ["🎉 A lad here", true],
  ["A lad here 🎉", true],
  ["A lad, here", true],
  ["A (lad here", true],
  ["A lady here", false],
  ["A glad here", false],
  ["A lid here", false],
  ["", false],
])("a finding in “A lad here” follows its words to “%s”: %s", (text, kept) => {
  expect(carryOver([findingOf("A lad here", "lad")], "A lad here", text)).toEqual(kept ? [findingOf(text, "lad")] : []);
});

describe("the draft", () => {
  const after = (...actions: Action[]) => actions.reduce(reduce, EMPTY);
  const typed = (text: string, at = 10_000): Action => ({ type: "typed", text, at });
  const started: Action[] = [{ type: "submitted" }, { type: "started", runId: "1" }];
  const finished = (result: AnyResult): Action => ({ type: "finished", runId: "1", result });

  test.each<[string, Action[]]>([
    ["a check of an earlier text", [typed("new"), { type: "rechecked", text: "old", result: resultOf("old") }]],
    ["a run of an earlier text", [...started, typed("new"), finished(resultOf("old"))]],
    ["a run in another mode", [...started, { type: "chose", choice: { mode: "risk" } }, finished(resultOf("old"))]],
    [
      "an answer in another mode, after an undo",
      [
        ...started,
        finished(resultOf("old")),
        { type: "applied", text: "new" },
        { type: "chose", choice: { mode: "risk" } },
        { type: "undo" },
      ],
    ],
  ])("ignores %s", (_, actions) => {
    expect(currentAnswer(after(typed("old"), ...actions))).toBeNull();
  });

  test("keeps a language model's findings through a local check, and no others", () => {
    const found = (text: string) => [findingOf(text, "lad"), findingOf(text, "pints", { source: "ollama" })];
    const [old, text] = ["A lad for pints", "🎉 A lad for pints"];
    const draft = after(typed(old), ...started, finished(resultOf(old, found(old))), typed(text), {
      type: "rechecked",
      text,
      result: resultOf(text),
    });
    expect(draft.findings).toEqual(found(text).slice(1));
  });

  test("undoes a burst of typing at once, and redoes it", () => {
    const undone = after(typed("a"), { type: "applied", text: "b" }, typed("bc"), typed("bcd", 10_100), {
      type: "undo",
    });
    expect(undone.text).toBe("b");
    expect(reduce(undone, { type: "undo" }).text).toBe("a");
    expect(reduce(undone, { type: "redo" }).text).toBe("bcd");
  });

  test("gives back the text that a document replaced", () => {
    const attachment = { file: new File([], "a.docx"), picture: false };
    const draft = after(typed("mine"), { type: "attached", attachment }, ...started, finished(resultOf("the file's")));
    expect(currentAnswer(draft)?.text).toBe("the file's");
    expect(reduce(draft, { type: "undo" })).toMatchObject({ text: "mine", attachment: null });
  });
});
