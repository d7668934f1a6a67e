import { Button, Group, Text, UnstyledButton } from "@mantine/core";
import { IconArrowRight, IconPencil, IconTrash } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../../api/types";
import { SeverityBadge, TypeBadge } from "../../../components/Badges";
import { canApply } from "../applying";
import classes from "./Findings.module.css";

export interface Editing {
  onApply: (finding: Finding) => void;
  onRephrase: (finding: Finding) => void;
}

interface Props {
  finding: Finding;
  number: number;
  active: boolean;
  onActive: () => void;
  editing?: Editing;
}

export function FindingCard({ finding, number, active, onActive, editing }: Props) {
  const { t } = useTranslation("review");
  const { text_span: words, suggestion, replacement } = finding;
  const inText = editing && finding.field === "text" && finding.start_char !== null;
  const advice = suggestion && !(inText && suggestion === replacement);
  return (
    <li className={classes.finding} data-active={active || undefined}>
      <Group justify="space-between" gap={6}>
        <UnstyledButton className={classes.words} aria-pressed={active} onClick={onActive}>
          {finding.boxes.length > 0 && <span className={classes.number}>{number}</span>}
          {words.trim() ? (
            <q>{words}</q>
          ) : (
            (finding.visual_element ?? t(finding.start_char === null ? "findings.picture" : "findings.spacing"))
          )}
        </UnstyledButton>
        <Group gap={4}>
          <TypeBadge type={finding.type} />
          <SeverityBadge severity={finding.severity} />
        </Group>
      </Group>
      <Text size="sm">{finding.explanation}</Text>
      {advice && (
        <Text size="sm" c="dimmed">
          {t("findings.advice", { suggestion })}
        </Text>
      )}
      {inText && <Remedy finding={finding} {...editing} />}
    </li>
  );
}

function Remedy({ finding, onApply, onRephrase }: Editing & { finding: Finding }) {
  const { t } = useTranslation("review");
  const { text_span: words, replacement } = finding;
  const applies = canApply(finding);
  const kind = !applies ? "rephrase" : replacement ? (replacement.trim() ? "replace" : "respace") : "remove";
  const Picture = { rephrase: IconPencil, replace: IconArrowRight, respace: IconArrowRight, remove: IconTrash }[kind];
  const label = t(`findings.${kind}`, { replacement });
  return (
    <Button
      className={classes.remedy}
      size="xs"
      variant={applies ? "light" : "default"}
      leftSection={<Picture size={15} />}
      aria-label={t("findings.remedyFor", { label, words })}
      onClick={() => (applies ? onApply : onRephrase)(finding)}
    >
      {label}
    </Button>
  );
}
