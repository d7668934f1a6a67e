import { ActionIcon, Group, SegmentedControl, useComputedColorScheme, useMantineColorScheme } from "@mantine/core";
import { IconMoon, IconSun } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { chooseLanguage } from "../i18n/setup";

const LANGUAGES = [
  { value: "en", label: <span lang="en">English</span> },
  { value: "fr", label: <span lang="fr">Français</span> },
];

export function Preferences() {
  const { t, i18n } = useTranslation();
  // Without it Mantine adds a style tag to hold transitions back.
  const { toggleColorScheme } = useMantineColorScheme({ keepTransitions: true });
  const dark = useComputedColorScheme() === "dark";
  return (
    <Group justify="space-between" wrap="nowrap">
      <SegmentedControl
        size="xs"
        aria-label={t("language")}
        data={LANGUAGES}
        value={i18n.language}
        onChange={chooseLanguage}
      />
      <ActionIcon variant="default" size="lg" aria-label={t(dark ? "toLight" : "toDark")} onClick={toggleColorScheme}>
        {dark ? <IconSun size={18} /> : <IconMoon size={18} />}
      </ActionIcon>
    </Group>
  );
}
