import { Modal } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { DialogButtons } from "../DialogButtons";
import type { DialogProps } from "../OpenDialog";
import { StatementField } from "./StatementField";

/** Edits the statement of a contribution that is already rejected. */
export function StatementDialog({ targets, busy, onSubmit, onClose }: DialogProps) {
  const { t } = useTranslation("queue");
  const { latest, position } = targets.items[0]!;
  const [statement, setStatement] = useState(latest?.statement ?? "");
  return (
    <Modal
      opened
      onClose={onClose}
      title={t("detail.number", { number: position + 1 })}
      size="xl"
      closeOnClickOutside={false}
    >
      <StatementField value={statement} onChange={(event) => setStatement(event.currentTarget.value)} data-autofocus />
      <DialogButtons
        disabled={!statement.trim() || statement === latest?.statement}
        loading={busy}
        onConfirm={() => onSubmit({ statement })}
        onClose={onClose}
      >
        {t("save")}
      </DialogButtons>
    </Modal>
  );
}
