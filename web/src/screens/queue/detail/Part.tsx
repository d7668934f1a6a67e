import { Group, Stack, Title } from "@mantine/core";
import type { ReactNode } from "react";

/** A titled part of the open contribution. */
export function Part({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <Stack gap="xs" role="group" aria-label={title}>
      <Group justify="space-between" gap="xs">
        <Title order={3} size="sm">
          {title}
        </Title>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
