import { ActionIcon, Button, Checkbox, Group, Text, Tooltip } from "@mantine/core";
import { IconArrowLeft, IconRefresh } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { Pages } from "../../components/Pages";
import { ErrorState } from "../../components/States";
import classes from "./QueueList.module.css";
import { QueueRow } from "./QueueRow";
import { PAGE_SIZE, type Filters } from "./useFilters";
import type { Queue } from "./useQueue";

interface Props {
  page: Schemas["QueuePage"];
  queue: Queue;
  filters: Filters;
  wide: boolean;
  takesFocus: boolean;
}

export function QueueList({ page, queue, filters, wide, takesFocus }: Props) {
  const { t } = useTranslation("queue");
  const { list, items, selected, current } = queue;
  const inGroup = Boolean(filters.query.group_id);
  const stop = current && items.includes(current) ? current : items[0];
  return (
    <section className={classes.list} aria-label={t("list.label")} aria-busy={list.isPlaceholderData}>
      <Group className={classes.head} gap="sm" wrap="nowrap">
        <Checkbox
          aria-label={t("keys.tickAll")}
          checked={selected.length > 0 && selected.length === items.length}
          indeterminate={selected.length > 0 && selected.length < items.length}
          onChange={queue.toggleAll}
        />
        <Text size="sm" fw={600} flex={1} truncate>
          {t(inGroup ? "list.duplicates" : "list.count", { count: page.contributions })}
        </Text>
        {inGroup && (
          <Button
            variant="light"
            size="compact-sm"
            leftSection={<IconArrowLeft size={15} />}
            onClick={() => filters.set({ group: undefined })}
          >
            {t("group.leave")}
          </Button>
        )}
        <Tooltip label={t("list.refresh")}>
          <ActionIcon variant="subtle" color="gray" aria-label={t("list.refresh")} onClick={() => void list.refetch()}>
            <IconRefresh size={17} />
          </ActionIcon>
        </Tooltip>
      </Group>
      <div className={classes.scroller}>
        {list.error && <ErrorState error={list.error} onRetry={list.refetch} />}
        <ul className={classes.rows} data-queue-list>
          {items.map((item) => (
            <QueueRow
              key={item.id}
              item={item}
              grouped={!inGroup}
              isCurrent={item === current}
              isTabStop={item === stop || !wide}
              isTicked={selected.includes(item)}
              takesFocus={takesFocus}
              onOpen={() => filters.open(item.id, wide)}
              onTick={() => queue.toggle(item)}
            />
          ))}
        </ul>
        <Pages
          page={filters.page}
          pageSize={PAGE_SIZE}
          total={page.total}
          onChange={(next) => filters.set({ page: next })}
        />
      </div>
    </section>
  );
}
