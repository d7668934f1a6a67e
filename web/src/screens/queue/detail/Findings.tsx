import { Box, Group, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Finding } from "../../../api/types";
import { SeverityBadge } from "../../../components/Badges";
import { useTypeLabel } from "../../../lib/labels";
import classes from "../Queue.module.css";
import type { Item } from "../queries";
import { EngineBadge } from "../Standing";
import { Part } from "./Part";

/** What the engine advises, and why. It explains itself in the author's language. */
export function Findings({ item }: { item: Item }) {
  const { t } = useTranslation("queue");
  const typeLabel = useTypeLabel();
  const { findings, reasoning } = item.result;
  const lang = item.language === "fr" ? "fr" : "en";
  const byReason = new Map<string, { finding: Finding; words: string[] }>();
  for (const finding of findings) {
    const reason = [finding.type, finding.severity, finding.explanation].join(" ");
    if (!byReason.has(reason)) byReason.set(reason, { finding, words: [] });
    if (finding.text_span) byReason.get(reason)!.words.push(finding.text_span);
  }
  return (
    <Part title={t("detail.advice")} actions={<EngineBadge verdict={item.verdict} />}>
      {findings.length ? (
        <Stack component="ul" gap={0} className={classes.findings}>
          {[...byReason].map(([reason, { finding, words }]) => (
            <Box component="li" key={reason}>
              <Group gap="xs" wrap="nowrap">
                <Text size="sm" fw={600} flex="0 0 auto">
                  {typeLabel(finding.type)}
                </Text>
                <Text size="sm" c="dimmed" truncate flex={1}>
                  {words.map((quoted) => t("detail.quoted", { quoted })).join(", ")}
                </Text>
                <SeverityBadge severity={finding.severity} />
              </Group>
              <Text size="sm" lang={lang}>
                {finding.explanation}
              </Text>
            </Box>
          ))}
        </Stack>
      ) : (
        <Text size="sm" c="dimmed" lang={lang}>
          {reasoning}
        </Text>
      )}
    </Part>
  );
}
