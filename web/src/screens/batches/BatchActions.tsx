import { ActionIcon, Button, Text, Tooltip } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { modals } from "@mantine/modals";
import { IconDownload, IconInbox, IconPlayerStop, IconTrash } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { api } from "../../api/client";
import { useCan } from "../../api/session";
import { notifyError } from "../../lib/notify";
import { ExportDialog } from "./ExportDialog";
import { isModerated, isUnderWay, type Batch } from "./queries";

export function BatchActions({ batch }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  const client = useQueryClient();
  const navigate = useNavigate();
  const moderates = useCan("moderator") && isModerated(batch);
  const [exporting, exportDialog] = useDisclosure();
  const params = { path: { batch_id: batch.id } };
  const cancel = useMutation({
    mutationFn: () => api.POST("/v1/batches/{batch_id}/cancel", { params }),
    onSuccess: () => client.invalidateQueries({ queryKey: ["batches"] }),
    onError: notifyError,
  });
  const remove = useMutation({
    mutationFn: () => api.DELETE("/v1/batches/{batch_id}", { params }),
    onSuccess: async () => {
      client.removeQueries({ queryKey: ["batches", "list"] });
      await navigate("/batches", { replace: true });
    },
    onError: notifyError,
  });
  const ask = (action: "cancel" | "remove", onConfirm: () => void) =>
    modals.openConfirmModal({
      title: t(`${action}.title`),
      children: <Text size="sm">{t(`${action}.body`)}</Text>,
      labels: { confirm: t(`${action}.confirm`), cancel: t(`${action}.keep`) },
      confirmProps: { color: "red" },
      onConfirm,
    });

  return (
    <>
      {moderates && (
        <Button component={Link} to={`/queue?batch=${batch.id}`} leftSection={<IconInbox size={17} />}>
          {t("batch.moderate")}
        </Button>
      )}
      {isUnderWay(batch) && batch.may_change && (
        <Button
          variant="default"
          leftSection={<IconPlayerStop size={17} />}
          loading={cancel.isPending}
          onClick={() => ask("cancel", cancel.mutate)}
        >
          {t("cancel.button")}
        </Button>
      )}
      {!isUnderWay(batch) && (
        <Button
          variant={moderates ? "default" : "filled"}
          leftSection={<IconDownload size={17} />}
          onClick={exportDialog.open}
        >
          {t("export.title")}
        </Button>
      )}
      {batch.may_change && (
        <Tooltip label={t("remove.confirm")}>
          <ActionIcon
            variant="default"
            size={36}
            aria-label={t("remove.confirm")}
            loading={remove.isPending}
            onClick={() => ask("remove", remove.mutate)}
          >
            <IconTrash size={17} />
          </ActionIcon>
        </Tooltip>
      )}
      <ExportDialog batchId={batch.id} opened={exporting} onClose={exportDialog.close} />
    </>
  );
}
