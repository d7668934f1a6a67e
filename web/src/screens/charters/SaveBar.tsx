import { Box, Button, Card, Group, Text } from "@mantine/core";
import { modals } from "@mantine/modals";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { hasStatus } from "../../api/errors";
import { useFormat } from "../../lib/format";
import { notifyError } from "../../lib/notify";
import classes from "./Charter.module.css";
import { toCharter, toDraft } from "./draft";
import { SaveConflict } from "./SaveConflict";
import type { Base, Editing } from "./useCharterForm";
import { useSave } from "./useSave";

export function SaveBar({ name, editing }: { name: string; editing: Editing }) {
  const { t } = useTranslation("charters");
  const format = useFormat();
  const navigate = useNavigate();
  const save = useSave(name);
  const { form, base, changed } = editing;
  const faults = Object.keys(form.errors).length;

  function open(version: Base) {
    editing.startFrom(version);
    if (!base.number) void navigate({ search: "" }, { replace: true, state: { saved: true } });
  }

  function submit(replaces: number) {
    if (!editing.check()) return;
    save.mutate(
      { content: toCharter(form.values), replaces },
      {
        onSuccess: (saved) => open({ number: saved.number, draft: toDraft(saved.content) }),
        onError: (error) => hasStatus(error, 409) || editing.showRefusal(error) || notifyError(error),
      },
    );
  }

  const discard = () =>
    modals.openConfirmModal({
      title: t("leave.discardTitle"),
      children: <Text size="sm">{t("leave.body")}</Text>,
      labels: { confirm: t("leave.discard"), cancel: t("leave.stay") },
      confirmProps: { color: "red" },
      onConfirm: () => editing.startFrom(base),
    });

  return (
    <Card
      className={classes.saveBar}
      shadow="lg"
      py="sm"
      bg="var(--mantine-color-brand-light)"
      role="region"
      aria-label={t("editor.unsaved")}
    >
      <Group justify="space-between" gap="xs">
        <Box role="status">
          <Text size="sm" fw={600}>
            {t("editor.unsaved")}
          </Text>
          <Text size="xs" c={faults ? "red" : "dimmed"}>
            {faults ? t("faults.count", { count: faults }) : format.list(changed.map((part) => t(`sections.${part}`)))}
          </Text>
        </Box>
        <Group gap="xs">
          {changed.length > 0 && (
            <Button variant="default" onClick={discard} disabled={save.isPending}>
              {t("editor.discard")}
            </Button>
          )}
          <Button onClick={() => submit(base.number)} loading={save.isPending}>
            {t("editor.save")}
          </Button>
        </Group>
      </Group>
      {hasStatus(save.error, 409) && (
        <SaveConflict name={name} base={base} onClose={save.reset} onKeepMine={submit} onTakeTheirs={open} />
      )}
    </Card>
  );
}
