import { Button, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { IconPencil, IconTrash } from "@tabler/icons-react";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { api, unwrap } from "../../api/client";
import type { Run } from "../../api/types";
import { notifyError } from "../../lib/notify";
import { MODE_NAMES, MODES } from "../review/modes";
import { dispatch } from "../review/store";
import { runQuery } from "./queries";

export function RunActions({ run }: { run: Run }) {
  const { t } = useTranslation("runs");
  const navigate = useNavigate();
  const client = useQueryClient();
  const params = { path: { run_id: run.id } };
  const cancel = useMutation({
    mutationFn: () => unwrap(api.POST("/v1/runs/{run_id}/cancel", { params })),
    onSuccess: (cancelled) => client.setQueryData(runQuery(run.id).queryKey, cancelled),
    onError: notifyError,
  });
  const erase = useMutation({
    mutationFn: () => api.DELETE("/v1/runs/{run_id}", { params }),
    onSuccess: async () => {
      client.removeQueries({ queryKey: ["runs"] });
      await navigate("/runs", { replace: true });
      client.removeQueries(runQuery(run.id));
    },
    onError: notifyError,
  });
  const mode = MODE_NAMES.find((name) => MODES[name].feature === run.feature);
  const text = run.result?.text;

  function edit() {
    dispatch({ type: "chose", choice: { mode } });
    dispatch({ type: "replaced", text: text ?? "" });
    void navigate("/");
  }

  const confirmErasure = () =>
    modals.openConfirmModal({
      title: t("run.deleteTitle"),
      children: <Text size="sm">{t("run.deleteWarning")}</Text>,
      labels: { confirm: t("run.delete"), cancel: t("run.keep") },
      confirmProps: { color: "red" },
      onConfirm: () => erase.mutate(),
    });

  return (
    <>
      {mode && text && (
        <Button variant="default" leftSection={<IconPencil size={17} />} onClick={edit}>
          {t("run.edit")}
        </Button>
      )}
      {run.status === "pending" && run.may_change && (
        <Button variant="default" loading={cancel.isPending} onClick={() => cancel.mutate()}>
          {t("run.cancel")}
        </Button>
      )}
      {run.may_change && (
        <Button
          variant="default"
          leftSection={<IconTrash size={17} />}
          loading={erase.isPending}
          onClick={confirmErasure}
        >
          {t("run.delete")}
        </Button>
      )}
    </>
  );
}
