import { Button, Card, Group, Loader, Stack, Text, Title } from "@mantine/core";
import { IconChecks, IconRefresh, IconTable } from "@tabler/icons-react";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { hasStatus } from "../../api/errors";
import type { Finding } from "../../api/types";
import { Empty, ErrorState } from "../../components/States";
import { apply, canApply } from "./applying";
import { currentAnswer, type Draft } from "./draft";
import { isTable } from "./files";
import { MODES } from "./modes";
import { Exports } from "./result/Exports";
import { FindingList } from "./result/FindingList";
import { Headline } from "./result/Headline";
import { Outcome } from "./result/Outcome";
import { productOf } from "./result/product";
import { dispatch } from "./store";

interface Props {
  draft: Draft;
  pending: boolean;
  error: unknown;
  active: Finding | null;
  onActive: (finding: Finding | null) => void;
  onRephrase: (finding: Finding) => void;
}

export function OutputCard({ draft, pending, error, active, onActive, onRephrase }: Props) {
  const { t } = useTranslation("review");
  const heading = useRef<HTMLHeadingElement>(null);
  const { mode, text, findings, attachment } = draft;
  const answer = draft.run?.awaited ? null : currentAnswer(draft);
  const editable = !attachment?.picture;
  const mended = answer && editable && findings.some(canApply) ? productOf(answer.result) : null;

  function change(next: string) {
    dispatch({ type: "applied", text: next });
    // The button that had the focus is about to go.
    heading.current?.focus({ preventScroll: true });
  }

  const language = mode === "text" ? draft.answer?.result.metadata.language : null;
  const editing = editable
    ? { onApply: (finding: Finding) => change(apply(text, finding, language)), onRephrase }
    : undefined;
  return (
    <Card component="section" aria-label={t("result.title")}>
      <Stack gap="md">
        <Group justify="space-between" gap="xs" mih={30}>
          <Title order={2} ref={heading} tabIndex={-1}>
            {t("result.title")}
          </Title>
          {answer && <Exports result={answer.result} runId={answer.runId} fileName={attachment?.file.name} />}
        </Group>
        <div role="status">
          {answer && <Headline result={answer.result} />}
          {pending && (
            <Group gap="sm" mih={44}>
              <Loader size={22} mx={9} aria-hidden />
              <Text c="dimmed">{t("result.pending")}</Text>
            </Group>
          )}
          {!answer && !pending && !error && <Idle draft={draft} />}
        </div>
        {Boolean(error) && <Refusal error={error} file={attachment?.file} />}
        <Outcome result={answer?.result} editable={editable}>
          <FindingList findings={findings} active={active} onActive={onActive} editing={editing} />
          {mended && mended !== text && (
            <Button variant="light" leftSection={<IconChecks size={18} />} onClick={() => change(mended)}>
              {t("result.applyAll")}
            </Button>
          )}
        </Outcome>
      </Stack>
    </Card>
  );
}

function Idle({ draft: { mode, text, answer, attachment } }: { draft: Draft }) {
  const { t } = useTranslation("review");
  if (!attachment && (mode === "image" || !text.trim())) {
    return <Empty icon={MODES[mode].icon} title={t("result.nothing")} description={t(`modes.${mode}.expect`)} />;
  }
  const description = t("result.press", { button: t(`modes.${mode}.run`) });
  return (
    <Empty icon={IconRefresh} title={t(answer ? "result.outdated" : "result.unchecked")} description={description} />
  );
}

function Refusal({ error, file }: { error: unknown; file?: File }) {
  const { t } = useTranslation("review");
  if (!(file && isTable(file) && hasStatus(error, 422))) return <ErrorState error={error} />;
  const action = (
    <Button component={Link} to="/batches/new">
      {t("result.toBatches")}
    </Button>
  );
  return <Empty icon={IconTable} title={t("result.table")} description={t("result.tableAdvice")} action={action} />;
}
