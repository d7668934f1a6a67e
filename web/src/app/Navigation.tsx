import { NavLink, Stack, Text } from "@mantine/core";
import {
  IconBook2,
  IconChartBar,
  IconHighlight,
  IconHistory,
  IconInbox,
  IconSettings,
  IconStack2,
} from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { NavLink as RouterLink } from "react-router";
import { hasRole, useServer } from "../api/session";
import classes from "./Shell.module.css";

const SECTIONS = [
  {
    name: "analyse",
    role: "client",
    links: [
      { name: "review", to: "/", icon: IconHighlight },
      { name: "batches", to: "/batches", icon: IconStack2 },
      { name: "runs", to: "/runs", icon: IconHistory },
    ],
  },
  {
    name: "moderate",
    role: "moderator",
    links: [
      { name: "queue", to: "/queue", icon: IconInbox },
      { name: "overview", to: "/overview", icon: IconChartBar },
    ],
  },
  {
    name: "setUp",
    role: "client",
    links: [
      { name: "charters", to: "/charters", icon: IconBook2 },
      { name: "settings", to: "/settings", icon: IconSettings },
    ],
  },
] as const;

export function Navigation({ onNavigate }: { onNavigate: () => void }) {
  const { t } = useTranslation();
  const { role } = useServer();
  return SECTIONS.filter((section) => hasRole(role, section.role)).map(({ name, links }) => (
    <Stack key={name} gap={2} mb="lg" role="group" aria-label={t(`nav.${name}`)}>
      <Text size="xs" fw={600} c="dimmed" px="sm" mb={4} aria-hidden>
        {t(`nav.${name}`)}
      </Text>
      {links.map((link) => (
        <NavLink
          key={link.to}
          component={RouterLink}
          to={link.to}
          label={t(`nav.${link.name}`)}
          leftSection={<link.icon size={19} stroke={1.7} />}
          className={classes.link}
          onClick={onNavigate}
        />
      ))}
    </Stack>
  ));
}
