import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";
import classes from "./Queue.module.css";
import type { Clash } from "./useDecisions";
import { useDeed } from "./useDeed";

/** Says who did what, and lets the moderator choose between their colleague's change and their own. */
export function ClashDialog({ clash: { kind, entries, insist }, onClose }: { clash: Clash; onClose: () => void }) {
  const { t } = useTranslation(["queue", "common"]);
  const format = useFormat();
  const deed = useDeed();
  const counts = new Map<string, number>();
  for (const entry of entries) {
    // When it is a standing decision that is in the way, the latest entry may be about something else.
    const line =
      kind === "already"
        ? [entry.decided_by, t(`deeds.${entry.decision ?? "reopen"}`), format.dateTime(entry.decided_at!)]
        : [entry.moderator, deed(entry), format.dateTime(entry.created_at)];
    counts.set(line.join(" · "), (counts.get(line.join(" · ")) ?? 0) + 1);
  }
  const shown = entries.length ? kind : "grown";
  return (
    <Modal
      opened
      onClose={onClose}
      title={t(`clash.${shown}.title`)}
      zIndex={210}
      closeOnClickOutside={false}
      size="lg"
    >
      <Stack gap="sm">
        {entries.length > 0 && (
          <Stack component="ul" gap={0} className={classes.findings}>
            {[...counts].map(([line, count]) => (
              <Text component="li" key={line} size="sm" fw={500}>
                {line}
                {count > 1 && ` · ${t("list.count", { count })}`}
              </Text>
            ))}
          </Stack>
        )}
        <Text size="sm">{t(`clash.${shown}.body`)}</Text>
        <Group justify="flex-end" gap="xs" mt="xs">
          {insist && (
            <Button variant="default" onClick={insist}>
              {t("clash.insist")}
            </Button>
          )}
          <Button onClick={onClose} data-autofocus>
            {t(insist ? "clash.yield" : "common:close")}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
