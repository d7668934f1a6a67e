import { ActionIcon, Avatar, Box, Group, Text, Tooltip } from "@mantine/core";
import { IconLogout } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { forgetKey, storedKey } from "../api/key";
import { useServer } from "../api/session";

/** Reloading leaves nothing of this person's work in the page for the next. */
function signOut(): void {
  forgetKey();
  sessionStorage.clear();
  location.replace("/");
}

export function Account() {
  const { t } = useTranslation();
  const { caller, role } = useServer();
  if (!storedKey()) return null;
  return (
    <Group gap="xs" wrap="nowrap" mb="sm">
      <Avatar name={caller} color="brand" size={34} aria-hidden />
      <Box flex={1} miw={0}>
        <Text size="sm" fw={600} truncate>
          {caller}
        </Text>
        <Text size="xs" c="dimmed">
          {t(`roles.${role}`)}
        </Text>
      </Box>
      <Tooltip label={t("signOut")}>
        <ActionIcon variant="default" size="lg" aria-label={t("signOut")} onClick={signOut}>
          <IconLogout size={18} />
        </ActionIcon>
      </Tooltip>
    </Group>
  );
}
