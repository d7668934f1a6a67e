import { Alert } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { VERDICT_COLORS } from "../../../components/Badges";
import { useFormat } from "../../../lib/format";
import { useTypeLabel } from "../../../lib/labels";
import type { Entry, Item } from "../queries";

export function DecisionNote({ item, latest }: { item: Item; latest: Entry }) {
  const { t } = useTranslation("queue");
  const format = useFormat();
  const typeLabel = useTypeLabel();
  const { decision, decided_by: name, decided_at: at, grounds } = latest;
  if (!decision || !at) return null;
  const notes = [
    grounds.length > 0 && t("detail.grounds", { count: grounds.length, grounds: format.list(grounds.map(typeLabel)) }),
    item.verdict === (decision === "accept" ? "reject" : "accept") && t("detail.overruled"),
  ];
  return (
    <Alert
      color={VERDICT_COLORS[decision]}
      icon={decision === "accept" ? <IconCheck /> : <IconX />}
      title={t(`detail.by.${decision}`, { name, date: format.dateTime(at) })}
      role="note"
      p="sm"
    >
      {notes.filter(Boolean).join(" ") || undefined}
    </Alert>
  );
}
