import { Button, Group, Text } from "@mantine/core";
import { IconArrowBackUp, IconKeyboard } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../../components/CopyButton";
import { Key, KeyHint } from "./Key";
import classes from "./Queue.module.css";
import { KEYS, useShortcutsOn } from "./shortcuts";
import type { Decisions } from "./useDecisions";

/** What was just done, the way to undo it, and the way to the keys. */
export function StatusBar({ decisions: { outcome, undo }, onHelp }: { decisions: Decisions; onHelp: () => void }) {
  const { t } = useTranslation("queue");
  const [keysOn] = useShortcutsOn();
  const done = outcome && t(`done.${outcome.done.deed}`, { count: outcome.done.count, number: outcome.done.number });
  return (
    <Group className={classes.status} mod={{ idle: !outcome && !undo }} gap="xs">
      <Text size="sm" fw={500} role="status" className={classes.outcome}>
        {outcome?.undone ? t("done.undone", { done }) : done}
      </Text>
      {undo && (
        <Button
          variant="default"
          size="xs"
          leftSection={<IconArrowBackUp size={15} />}
          rightSection={<KeyHint of="undo" />}
          aria-keyshortcuts={KEYS.undo}
          onClick={undo}
        >
          {t(outcome && !outcome.undone ? "actions.undo" : "actions.undoEarlier")}
        </Button>
      )}
      {outcome?.statement && <CopyButton value={outcome.statement} label={t("statement.copy")} />}
      <Group ml="auto" gap="md" visibleFrom="md" wrap="nowrap">
        {keysOn && !outcome?.statement && (
          <Text size="xs" c="dimmed" visibleFrom="lg" aria-hidden>
            <Key of="next" /> <Key of="previous" /> {t("keys.move")} <Key of="tick" /> {t("keys.select")}
          </Text>
        )}
        <Button
          variant="subtle"
          size="xs"
          leftSection={<IconKeyboard size={16} />}
          rightSection={<KeyHint of="help" />}
          onClick={onHelp}
        >
          {t("keys.button")}
        </Button>
      </Group>
    </Group>
  );
}
