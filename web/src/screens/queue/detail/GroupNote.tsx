import { Alert, Button, Group, Text } from "@mantine/core";
import { IconCopy } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { KeyHint } from "../Key";
import { KEYS } from "../shortcuts";

export function GroupNote({ size, onOpen }: { size: number; onOpen?: () => unknown }) {
  const { t } = useTranslation("queue");
  return (
    <Alert color="violet" icon={<IconCopy />} role="note" p="sm" styles={{ wrapper: { alignItems: "center" } }}>
      <Group justify="space-between" gap="xs">
        <Text size="sm" flex="1 1 12rem">
          {t("group.note", { count: size })}
        </Text>
        <Button
          variant="default"
          size="xs"
          rightSection={<KeyHint of="group" />}
          aria-keyshortcuts={KEYS.group}
          onClick={onOpen}
        >
          {t("group.open")}
        </Button>
      </Group>
    </Alert>
  );
}
