import { Group, Modal, SimpleGrid, Stack, Switch, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Key } from "./Key";
import { KEYS, useShortcutsOn, type Command } from "./shortcuts";

export function ShortcutHelp({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation("queue");
  const [on, setOn] = useShortcutsOn();
  return (
    <Modal opened onClose={onClose} title={t("keys.title")} size="lg">
      <Stack>
        <SimpleGrid component="dl" cols={{ base: 1, xs: 2 }} verticalSpacing="xs" m={0}>
          {(Object.keys(KEYS) as Command[]).map((command) => (
            <Group key={command} gap="xs" wrap="nowrap">
              <Text component="dt" miw={44} ta="center">
                <Key of={command} />
              </Text>
              <Text component="dd" size="sm">
                {t(`keys.${command}`)}
              </Text>
            </Group>
          ))}
        </SimpleGrid>
        <Text size="sm" c="dimmed">
          {t("keys.notes")}
        </Text>
        <Switch label={t("keys.on")} checked={on} onChange={(event) => setOn(event.currentTarget.checked)} />
      </Stack>
    </Modal>
  );
}
