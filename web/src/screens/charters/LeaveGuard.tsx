import { Button, Group, Modal, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useBeforeUnload, useBlocker } from "react-router";

/** Asks before unsaved edits are left behind. A navigation whose state is `{ saved: true }` goes through. */
export function LeaveGuard({ active, onDiscard }: { active: boolean; onDiscard: () => void }) {
  const { t } = useTranslation("charters");
  const blocker = useBlocker(({ nextLocation }) => active && !(nextLocation.state as { saved?: true } | null)?.saved);
  useBeforeUnload((event) => active && event.preventDefault());

  function leave() {
    onDiscard();
    blocker.proceed?.();
  }

  return (
    <Modal opened={blocker.state === "blocked"} onClose={() => blocker.reset?.()} title={t("leave.title")}>
      <Text size="sm">{t("leave.body")}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={() => blocker.reset?.()} data-autofocus>
          {t("leave.stay")}
        </Button>
        <Button color="red" onClick={leave}>
          {t("leave.discard")}
        </Button>
      </Group>
    </Modal>
  );
}
