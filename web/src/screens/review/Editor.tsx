import { useMemo, useRef, type KeyboardEvent, type RefObject } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../api/types";
import { fromCaret } from "../../lib/spans";
import type { Draft } from "./draft";
import classes from "./Editor.module.css";
import { MarkedText } from "./result/MarkedText";
import { useRevealed } from "./result/useRevealed";
import { dispatch } from "./store";

interface Props {
  draft: Draft;
  editor: RefObject<HTMLTextAreaElement | null>;
  active: Finding | null;
  onActive: (finding: Finding | null) => void;
  onCheck: () => void;
}

/** A plain text area, so that typing, dictation and screen readers work, over a copy that carries the highlights. */
export function Editor({ draft, editor, active, onActive, onCheck }: Props) {
  const { t } = useTranslation("review");
  const { text, findings, mode } = draft;
  const frame = useRef<HTMLDivElement>(null);
  useRevealed(frame, active);
  const value = useMemo(() => text.replaceAll("\r\n", "\n"), [text]);

  function followCaret({ selectionStart }: HTMLTextAreaElement) {
    const at = fromCaret(text, selectionStart);
    const around = findings.filter(
      (found) => found.field === "text" && found.start_char! <= at && at <= found.end_char!,
    );
    onActive(around.toSorted((a, b) => a.text_span.length - b.text_span.length)[0] ?? null);
  }

  function handleKey(event: KeyboardEvent) {
    if (!event.ctrlKey && !event.metaKey) return;
    const key = event.key.toLowerCase();
    if (key === "enter") onCheck();
    // The browser undoes typing itself, but knows nothing of an applied suggestion.
    else if (draft.typedAt || (key !== "z" && key !== "y")) return;
    else dispatch({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
    event.preventDefault();
  }

  return (
    <div ref={frame} className={classes.frame}>
      <div className={classes.layers}>
        <div aria-hidden className={classes.copy} dir="auto">
          <MarkedText text={text} findings={findings} active={active} />
        </div>
        <textarea
          ref={editor}
          dir="auto"
          aria-label={t("input.label")}
          placeholder={t(`modes.${mode}.placeholder`)}
          // Some browsers send the text to their maker to check it.
          spellCheck={false}
          value={value}
          onChange={(event) => dispatch({ type: "typed", text: event.currentTarget.value, at: Date.now() })}
          onSelect={(event) => followCaret(event.currentTarget)}
          onKeyDown={handleKey}
        />
      </div>
    </div>
  );
}
