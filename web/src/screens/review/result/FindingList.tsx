import { Button } from "@mantine/core";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../../api/types";
import { FindingCard, type Editing } from "./FindingCard";
import classes from "./Findings.module.css";
import { useRevealed } from "./useRevealed";

const AT_A_TIME = 50;

interface Props {
  findings: Finding[];
  active: Finding | null;
  onActive: (finding: Finding) => void;
  editing?: Editing;
}

export function FindingList({ findings, active, onActive, editing }: Props) {
  const { t } = useTranslation("review");
  const frame = useRef<HTMLOListElement>(null);
  const [wanted, setWanted] = useState(AT_A_TIME);
  useRevealed(frame, active);
  if (!findings.length) return null;
  const shown = Math.max(wanted, active ? findings.indexOf(active) + 1 : 0);
  return (
    <>
      <ol ref={frame} aria-label={t("findings.label")} className={classes.list}>
        {findings.slice(0, shown).map((finding, index) => (
          <FindingCard
            key={index}
            finding={finding}
            number={index + 1}
            active={finding === active}
            onActive={() => onActive(finding)}
            editing={editing}
          />
        ))}
      </ol>
      {findings.length > shown && (
        <Button variant="default" onClick={() => setWanted(shown + AT_A_TIME)}>
          {t("findings.more", { left: findings.length - shown })}
        </Button>
      )}
    </>
  );
}
