import { Anchor, Badge, Box, Group, Text, Title } from "@mantine/core";
import { IconTag } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { HighlightedText } from "../../../components/HighlightedText";
import { useFormat } from "../../../lib/format";
import { located } from "../../../lib/spans";
import { moderatedBatchesQuery } from "../../batches/queries";
import type { Item } from "../queries";

/** The author's own words, with the findings marked in them. */
export function Contribution({ item, takesFocus }: { item: Item; takesFocus: boolean }) {
  const { t } = useTranslation(["queue", "batches"]);
  const format = useFormat();
  const heading = useRef<HTMLHeadingElement>(null);
  const batches = useQuery({ ...moderatedBatchesQuery, refetchOnMount: false });
  const batchName = batches.data?.find(({ id }) => id === item.batch_id)?.name;
  const { result } = item;

  useEffect(() => {
    if (!takesFocus) return;
    window.scrollTo(0, 0);
    heading.current?.focus({ preventScroll: true });
  }, [takesFocus]);

  return (
    <Box>
      <Group justify="space-between" gap="xs" align="flex-start">
        <Box miw={0} flex="1 1 12rem">
          <Title ref={heading} order={2} size="sm" tabIndex={-1} style={{ outline: "none" }}>
            {t("detail.number", { number: item.position + 1 })}
          </Title>
          <Text size="xs" c="dimmed" style={{ overflowWrap: "anywhere" }}>
            <Anchor component={Link} to={`/batches/${item.batch_id}`} inherit underline="always" c="inherit">
              {batchName || t("batches:filter.label")}
            </Anchor>
            {result.id !== null && String(result.id) !== String(item.position + 1) && ` · ${result.id}`} ·{" "}
            {format.date(item.received_at)}
          </Text>
        </Box>
        {item.category && (
          <Badge color="gray" size="lg" leftSection={<IconTag size={14} aria-label={t("filters.category")} />}>
            {item.category}
          </Badge>
        )}
      </Group>
      <Box component="blockquote" m={0} mt="md" lang={item.language ?? undefined}>
        {result.title && (
          <Text size="lg" fw={650} lh={1.5} mb={4}>
            <HighlightedText text={result.title} highlights={located(result.findings, "title")} />
          </Text>
        )}
        <Text lh={1.75}>
          <HighlightedText text={result.text} highlights={located(result.findings)} />
        </Text>
      </Box>
      {result.original_category && !item.latest?.category && (
        <Text size="xs" c="dimmed" mt="xs">
          {t("detail.authorsCategory", { category: result.original_category })}
        </Text>
      )}
    </Box>
  );
}
