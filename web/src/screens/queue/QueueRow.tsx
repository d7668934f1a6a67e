import { Badge, Checkbox, Group, Text, UnstyledButton } from "@mantine/core";
import { IconCopy } from "@tabler/icons-react";
import { useEffect, useRef } from "react";
import { useTranslation } from "react-i18next";
import { HighlightedText } from "../../components/HighlightedText";
import { useTypeLabel } from "../../lib/labels";
import { excerptOf } from "./excerpt";
import type { Item } from "./queries";
import classes from "./QueueList.module.css";
import { DecisionBadge, EngineBadge } from "./Standing";

interface Props {
  item: Item;
  grouped: boolean;
  isCurrent: boolean;
  isTabStop: boolean;
  isTicked: boolean;
  takesFocus: boolean;
  onOpen: () => void;
  onTick: () => void;
}

export function QueueRow({ item, grouped, isCurrent, isTabStop, isTicked, takesFocus, onOpen, onTick }: Props) {
  const { t } = useTranslation("queue");
  const typeLabel = useTypeLabel();
  const button = useRef<HTMLButtonElement>(null);
  const { result, latest } = item;
  const types = [...new Set(result.findings.map(({ type }) => typeLabel(type)))];
  const tabIndex = isTabStop ? 0 : -1;

  // The focus follows the open row, so that a screen reader reads it. It is never taken from a filter or a button.
  useEffect(() => {
    if (!isCurrent || !takesFocus) return;
    button.current?.scrollIntoView({ block: "nearest" });
    if (document.activeElement?.matches("body, main, [data-queue-list] *"))
      button.current?.focus({ preventScroll: true });
  }, [isCurrent, takesFocus]);

  return (
    <li className={classes.row} data-current={isCurrent || undefined}>
      <Checkbox
        className={classes.tick}
        aria-label={t("list.tick", { number: item.position + 1 })}
        checked={isTicked}
        onChange={onTick}
        tabIndex={tabIndex}
      />
      <UnstyledButton
        ref={button}
        className={classes.open}
        aria-current={isCurrent}
        tabIndex={tabIndex}
        onClick={onOpen}
      >
        <Group component="span" gap={6} wrap="nowrap">
          {latest?.decision ? <DecisionBadge decision={latest.decision} /> : <EngineBadge verdict={item.verdict} />}
          <Text span size="xs" c="dimmed" fw={500} flex={1} truncate>
            {types.join(", ") || item.category}
          </Text>
          {grouped && item.group.size > 1 && (
            <Badge component="span" color="violet" leftSection={<IconCopy size={13} />} miw="fit-content">
              {t("group.size", { count: item.group.size })}
            </Badge>
          )}
        </Group>
        <Text span size="sm" lineClamp={2} mt={6} lh={1.55} lang={item.language ?? undefined}>
          {result.title && (
            <Text span inherit fw={650}>
              <HighlightedText {...excerptOf(result, "title")} /> ·{" "}
            </Text>
          )}
          <HighlightedText {...excerptOf(result)} />
        </Text>
      </UnstyledButton>
    </li>
  );
}
