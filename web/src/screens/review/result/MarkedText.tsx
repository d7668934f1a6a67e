import type { Finding } from "../../../api/types";
import { HighlightedText } from "../../../components/HighlightedText";
import { located } from "../../../lib/spans";

interface Props {
  text: string;
  field?: Finding["field"];
  findings: Finding[];
  active: Finding | null;
}

export function MarkedText({ text, field, findings, active }: Props) {
  const [chosen] = active && findings.includes(active) ? located([active], field) : [];
  return (
    <HighlightedText
      text={text}
      highlights={located(findings, field)}
      isActive={({ start, end }) => start === chosen?.start && end === chosen.end}
    />
  );
}
