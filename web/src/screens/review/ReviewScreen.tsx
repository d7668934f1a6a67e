import { Box, Card } from "@mantine/core";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../api/types";
import { PageHeader } from "../../components/PageHeader";
import { toCaret } from "../../lib/spans";
import { Timeline } from "../runs/Timeline";
import { currentAnswer } from "./draft";
import { InputCard } from "./InputCard";
import { ModePicker } from "./ModePicker";
import { OutputCard } from "./OutputCard";
import classes from "./result/Layout.module.css";
import { RiskRegister } from "./result/RiskRegister";
import { useDraft } from "./store";
import { useFullCheck } from "./useFullCheck";
import { useLiveCheck } from "./useLiveCheck";

export function ReviewScreen() {
  const { t } = useTranslation("review");
  const draft = useDraft();
  const full = useFullCheck(draft);
  const live = useLiveCheck(draft);
  const editor = useRef<HTMLTextAreaElement>(null);
  const [active, setActive] = useState<Finding | null>(null);
  const result = currentAnswer(draft)?.result;

  function selectWords({ start_char: start, end_char: end }: Finding) {
    editor.current?.setSelectionRange(toCaret(draft.text, start ?? 0), toCaret(draft.text, end ?? 0));
    editor.current?.focus();
  }

  return (
    <>
      <PageHeader title={t("title")} description={t(`modes.${draft.mode}.purpose`)} />
      <ModePicker mode={draft.mode} />
      <div className={classes.columns}>
        <Box className={classes.source}>
          <InputCard draft={draft} editor={editor} active={active} onActive={setActive} onCheck={full.start} />
        </Box>
        <Box className={classes.outcome}>
          <OutputCard
            draft={draft}
            pending={Boolean(draft.run?.awaited) || live.pending}
            error={full.error ?? live.error}
            active={active}
            onActive={setActive}
            onRephrase={selectWords}
          />
        </Box>
        {result && "risks" in result && (
          <Box className={classes.register}>
            <RiskRegister result={result} />
          </Box>
        )}
        {draft.run?.id && (
          <Card className={classes.timeline}>
            <Timeline {...full.timeline} />
          </Card>
        )}
      </div>
    </>
  );
}
