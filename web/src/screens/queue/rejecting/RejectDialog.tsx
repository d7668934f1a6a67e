import { Modal } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { ErrorState } from "../../../components/States";
import type { DialogProps } from "../OpenDialog";
import { countOf } from "../targets";
import { inCommon, useCharters } from "../useCharters";
import { RejectForm } from "./RejectForm";

export function RejectDialog(props: DialogProps) {
  const { t } = useTranslation("queue");
  const charters = useCharters(props.targets.items);
  const rules = inCommon(charters.data ?? [], (charter) =>
    Object.fromEntries(Object.entries(charter.rules).filter(([, { enabled }]) => enabled)),
  );
  return (
    <Modal
      // Once there is a form, so that the focus lands in it.
      opened={!charters.isPending}
      onClose={props.onClose}
      title={t("reject.title", { count: countOf(props.targets) })}
      size="60rem"
      closeOnClickOutside={false}
      transitionProps={{ duration: 0 }}
    >
      {charters.error ? (
        <ErrorState error={charters.error} onRetry={charters.refetch} />
      ) : (
        <RejectForm {...props} rules={rules} />
      )}
    </Modal>
  );
}
