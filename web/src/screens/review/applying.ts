import type { Finding } from "../../api/types";
import { toUtf16 } from "../../lib/spans";

// These follow features/bias/rewriting.py, so that one suggestion at a time gives what all at once give.
// Both are tested on tests/bias/mending.json.
const NEAR = 40;
const SPACE = "(?: |\\r?\\n *)";
const JOINER = `(?:,?${SPACE}(?:and|or|et|ou|&)${SPACE}|,${SPACE}| ?/ ?)`;
const JOINER_AFTER = new RegExp(`^${JOINER}`, "i");
const JOINER_BEFORE = new RegExp(`${JOINER}$`, "i");
const WRAP = /^\r?\n *(?=[a-zà-ÿ])/;
const ASIDE = /^(?:for|pour)\s/i;
const SENTENCE_START = /(?:^|[.!?]\s+|\n[\s*•-]*)$/;
const ARTICLE = /(?<!\p{L})(a)n?(\s+)$/iu;
const SOUNDS_LIKE_VOWEL = /^(?:(?!eu|one\b|once|uni(?![mn])|us[aeu]|ut[io])[aeiou]|hou?n[eo]|hour|heir)/;
const ELIDABLE = /(?<!\p{L})(?:(l)[ea]|(d|qu|j|n)e)\s+$/iu;
const ELIDED = /(?<!\p{L})(l|d|qu|j|n)['’]$/iu;
const FRENCH_VOWEL = /^(?:[aeiou]|h(?!and|aut|ors|as|ont|ier))/;
const FRENCH_FEMININE = /^\p{L}*(?:e|tion|sion)(?!\p{L})/u;

export function canApply(finding: Finding): boolean {
  return finding.replacement !== null && finding.start_char !== null && finding.field === "text";
}

/** The text with one replacement made. Given a language, its neighbours are mended so that the sentence still stands. */
export function apply(text: string, finding: Finding, language?: string | null): string {
  const before = text.slice(0, toUtf16(text, finding.start_char ?? 0));
  const after = text.slice(before.length + finding.text_span.length);
  const replacement = finding.replacement ?? finding.text_span;
  if (!language) return before + replacement + after;
  const [settled, near] = [before.slice(0, -NEAR), before.slice(-NEAR)];
  if (replacement) return settled + agreeing(near, replacement, language) + replacement + after;
  return settled + closeGap(near, after, finding.text_span, language);
}

function closeGap(before: string, after: string, deleted: string, language: string): string {
  if (ASIDE.test(deleted) && !SENTENCE_START.test(before)) return before.trimEnd().replace(/,$/, "") + after;
  const joinedBefore = JOINER_BEFORE.exec(before);
  const joinedAfter = JOINER_AFTER.exec(after);
  if (joinedBefore && !(joinedBefore[0] === ", " && after.startsWith(" ") && !joinedAfter)) {
    before = before.slice(0, joinedBefore.index);
  } else if (joinedAfter) {
    after = after.slice(joinedAfter[0].length);
  } else if (WRAP.test(after)) {
    after = after.replace(WRAP, "");
  } else if (/^ [^:;!?]/.test(after)) {
    after = after.slice(1);
    if (joinedBefore) before = before.replace(/, $/, " ");
  } else {
    before = before.replace(/ +$/, "");
  }
  if (/^\p{Lu}/u.test(deleted) && SENTENCE_START.test(before)) {
    return before + after.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  }
  return agreeing(before, after.slice(0, NEAR), language) + after;
}

/** `before`, with its last word suited to the sound that now follows it. */
function agreeing(before: string, following: string, language: string): string {
  const sound = following.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
  if (!/^\p{L}/u.test(sound)) return before;
  if (language === "en") {
    const ending = SOUNDS_LIKE_VOWEL.test(sound) ? "n" : "";
    return before.replace(ARTICLE, `$1${/^\p{Lu}{2}/u.test(following) ? ending.toUpperCase() : ending}$2`);
  }
  if (FRENCH_VOWEL.test(sound)) return before.replace(ELIDABLE, "$1$2'");
  const feminine = FRENCH_FEMININE.test(following.toLowerCase());
  return before.replace(ELIDED, (_, word: string) => `${word}${feminine && /l/i.test(word) ? "a" : "e"} `);
}
