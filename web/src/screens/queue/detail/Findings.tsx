import { Box, Group, Stack, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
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
  return (
    <Part title={t("detail.advice")} actions={<EngineBadge verdict={item.verdict} />}>
      {findings.length ? (
        <Stack component="ul" gap={0} className={classes.findings}>
          {findings.map((finding, at) => (
            <Box component="li" key={at}>
              <Group gap="xs" wrap="nowrap">
                <Text size="sm" fw={600} flex="0 0 auto">
                  {typeLabel(finding.type)}
                </Text>
                <Text component="q" size="sm" c="dimmed" truncate flex={1} lang={lang}>
                  {finding.text_span}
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
