import { Anchor, Box, Group, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { IconArrowLeft } from "@tabler/icons-react";
import type { ReactNode } from "react";
import { Link } from "react-router";

interface Props {
  title: string;
  description?: ReactNode;
  back?: { to: string; label: string };
  actions?: ReactNode;
}

/** The page's heading, which also names the tab. */
export function PageHeader({ title, description, back, actions }: Props) {
  useDocumentTitle(`${title} · Evenhand`);
  return (
    <Box mb="lg">
      {back && (
        <Anchor
          component={Link}
          to={back.to}
          size="sm"
          fw={500}
          display="inline-flex"
          mb={6}
          style={{ alignItems: "center", gap: 4 }}
        >
          <IconArrowLeft size={16} /> {back.label}
        </Anchor>
      )}
      <Group justify="space-between" align="flex-start" gap="sm">
        <Box flex="1 1 16rem" miw={0}>
          <Title order={1} style={{ overflowWrap: "anywhere" }}>
            {title}
          </Title>
          {description && (
            <Text component="div" c="dimmed" size="sm" mt={4}>
              {description}
            </Text>
          )}
        </Box>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
    </Box>
  );
}
