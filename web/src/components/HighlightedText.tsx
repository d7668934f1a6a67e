import type { Severity } from "../api/types";
import { cut, type Span } from "../lib/spans";
import classes from "./HighlightedText.module.css";

export interface Highlight extends Span {
  severity?: Severity;
  /** Shown on hovering. */
  explanation?: string;
}

interface Props<H extends Highlight> {
  text: string;
  /** In code points. They may overlap: the narrowest is drawn on top. */
  highlights: readonly H[];
  isActive?: (highlight: H) => boolean;
}

/** Adds no character to the text, so that a selection in it maps back to offsets. */
export function HighlightedText<H extends Highlight>({ text, highlights, isActive }: Props<H>) {
  return (
    <span className={classes.text}>
      {cut(text, highlights).map(({ text: words, start, spans }) => {
        const active = isActive && spans.find(isActive);
        const shown = active ?? spans[0];
        if (!shown) return words;
        return (
          <mark
            key={start}
            className={classes.mark}
            data-severity={shown.severity}
            data-active={active && true}
            title={shown.explanation}
          >
            {words}
          </mark>
        );
      })}
    </span>
  );
}
