import { Box, Card, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  description: string;
  action?: ReactNode;
  children: ReactNode;
}

export function Panel({ title, description, action, children }: Props) {
  return (
    <Card component="section" aria-label={title}>
      <Group justify="space-between" align="flex-start" gap="xs" mb="md">
        <Box flex="1 1 12rem">
          <Title order={2} size="h3">
            {title}
          </Title>
          <Text size="sm" c="dimmed">
            {description}
          </Text>
        </Box>
        {action}
      </Group>
      {children}
    </Card>
  );
}
