import { Box, Text } from "@mantine/core";
import type { ReactNode } from "react";

/** A number that sums something up, under its name. */
export function Figure({ label, value, children }: { label: string; value: string; children?: ReactNode }) {
  return (
    <Box role="group" aria-label={label}>
      <Text size="sm" c="dimmed" fw={500}>
        {label}
      </Text>
      <Text fz={{ base: 22, sm: 26 }} fw={650} lh={1.3} lts="-0.02em">
        {value}
      </Text>
      {children && (
        <Text size="xs" c="dimmed" mt={2}>
          {children}
        </Text>
      )}
    </Box>
  );
}
