import { Text } from "@mantine/core";
import { useEffect, useEffectEvent, useRef } from "react";
import { useTranslation } from "react-i18next";
import { HighlightedText } from "../../../components/HighlightedText";
import type { Span } from "../../../lib/spans";
import classes from "../Queue.module.css";
import { FIELDS, wholeWords, type Fields, type Mask, type Place } from "./masks";

interface Props {
  fields: Fields;
  masks: Mask[];
  language: string | null;
  onSelect: (place: Place) => void;
}

/** The original with its masks marked. It reports the words that are selected in it, by mouse or by touch. */
export function SelectableText({ fields, masks, language, onSelect }: Props) {
  const { t } = useTranslation("queue");
  const root = useRef<HTMLDivElement>(null);
  const report = useEffectEvent(() => {
    const selection = document.getSelection();
    if (!selection?.rangeCount || selection.isCollapsed) return;
    for (const field of FIELDS) {
      const element = root.current?.querySelector(`[data-field=${field}]`);
      const span = element && wholeWords(fields[field], within(element, selection.getRangeAt(0)));
      if (span && span.start < span.end) return onSelect({ field, ...span });
    }
  });
  useEffect(() => {
    const listener = () => report();
    document.addEventListener("selectionchange", listener);
    return () => document.removeEventListener("selectionchange", listener);
  }, []);

  return (
    <div ref={root} className={classes.original} role="group" aria-label={t("masks.original")}>
      {FIELDS.filter((field) => fields[field]).map((field) => (
        <Text
          key={field}
          data-field={field}
          fw={field === "title" ? 650 : undefined}
          lh={1.8}
          lang={language ?? undefined}
        >
          <HighlightedText text={fields[field]} highlights={masks.filter((mask) => mask.field === field)} />
        </Text>
      ))}
    </div>
  );
}

/** The part of a selection that lies in an element, in code points of its text. */
function within(element: Element, selected: Range): Span {
  const offsetOf = (node: Node, offset: number) => {
    const before = new Range();
    before.selectNodeContents(element);
    const side = before.comparePoint(node, offset);
    if (side === 0) before.setEnd(node, offset);
    return side < 0 ? 0 : Array.from(before.toString()).length;
  };
  return {
    start: offsetOf(selected.startContainer, selected.startOffset),
    end: offsetOf(selected.endContainer, selected.endOffset),
  };
}
