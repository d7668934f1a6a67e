import { Textarea, type TextareaProps } from "@mantine/core";
import { useTranslation } from "react-i18next";

const LONGEST = 20_000;

export function StatementField(props: TextareaProps) {
  const { t } = useTranslation("queue");
  return <Textarea label={t("statement.title")} rows={17} maxLength={LONGEST} resize="vertical" {...props} />;
}
