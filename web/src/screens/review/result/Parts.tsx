import { Box, Text } from "@mantine/core";
import type { ReactNode } from "react";

export function Fact({ label, children }: { label: string; children: ReactNode }) {
  return (
    <Box role="group" aria-label={label}>
      <Text size="xs" fw={600} c="dimmed" mb={4} aria-hidden>
        {label}
      </Text>
      <Text component="div" size="sm" style={{ overflowWrap: "anywhere" }}>
        {children}
      </Text>
    </Box>
  );
}

export function Passage({ label, text }: { label: string; text: string }) {
  return (
    <Fact label={label}>
      <Box p="sm" bdrs="md" bg="var(--page-background)" lh={1.65} dir="auto" style={{ whiteSpace: "pre-wrap" }}>
        {text}
      </Box>
    </Fact>
  );
}
