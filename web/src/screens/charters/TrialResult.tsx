import { Badge, Code, Group, Stack, Text } from "@mantine/core";
import { IconTag } from "@tabler/icons-react";
import type { Schemas } from "../../api/types";
import { VerdictBadge } from "../../components/Badges";
import { Coverage } from "../../components/Coverage";
import { HighlightedText } from "../../components/HighlightedText";
import { useFormat } from "../../lib/format";
import { useTypeLabel } from "../../lib/labels";
import { located } from "../../lib/spans";

export function TrialResult({ result }: { result: Schemas["ValidationResult"] }) {
  const typeLabel = useTypeLabel();
  const format = useFormat();
  return (
    <Stack component="li" gap={6} pt="md" style={{ borderTop: "1px solid var(--hairline)" }}>
      <Group gap={6}>
        <VerdictBadge verdict={result.verdict} />
        {result.category && (
          <Badge color="gray" leftSection={<IconTag size={13} />}>
            {result.category}
          </Badge>
        )}
      </Group>
      <Text size="sm" lh={1.7} lang={result.metadata.language ?? undefined}>
        <HighlightedText text={result.text} highlights={located(result.findings)} />
      </Text>
      {result.findings.map(({ type, source, score }, at) => (
        <Text key={at} size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
          {typeLabel(type)} · <Code fz={11}>{source}</Code>
          {source === "model" && ` · ${format.number(Math.round(100 * score) / 100)}`}
        </Text>
      ))}
      {result.status !== "success" && <Coverage result={result} />}
    </Stack>
  );
}
