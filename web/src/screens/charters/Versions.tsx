import { Badge, Drawer, NavLink, Stack, Text } from "@mantine/core";
import { IconChevronRight } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { Loaded } from "../../components/States";
import { useFormat } from "../../lib/format";
import { versionsQuery } from "./queries";

export function Versions({ name, opened, onClose }: { name: string; opened: boolean; onClose: () => void }) {
  const { t } = useTranslation("charters");
  const format = useFormat();
  const versions = useQuery({ ...versionsQuery(name), enabled: opened });
  return (
    <Drawer opened={opened} onClose={onClose} position="right" title={<b>{t("versions.title")}</b>}>
      <Text size="sm" c="dimmed" mb="md">
        {t("versions.intro")}
      </Text>
      <Loaded query={versions}>
        {(all) => (
          <Stack gap={2}>
            {all.map(({ number, author, created_at, version }, at) => (
              <NavLink
                key={number}
                component={Link}
                to={{ search: at ? `?version=${number}` : "" }}
                onClick={onClose}
                label={<b>{t("versions.number", { number })}</b>}
                description={[format.dateTime(created_at), author ?? t("versions.server"), version].join(" · ")}
                rightSection={at ? <IconChevronRight size={16} /> : <Badge>{t("versions.current")}</Badge>}
                bdrs="md"
              />
            ))}
          </Stack>
        )}
      </Loaded>
    </Drawer>
  );
}
