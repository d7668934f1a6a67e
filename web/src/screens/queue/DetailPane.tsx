import { Button, Stack } from "@mantine/core";
import { IconArrowLeft } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { Coverage } from "../../components/Coverage";
import { Loaded } from "../../components/States";
import { Contribution } from "./detail/Contribution";
import { DecisionNote } from "./detail/DecisionNote";
import { Findings } from "./detail/Findings";
import { GroupNote } from "./detail/GroupNote";
import { History } from "./detail/History";
import { Published } from "./detail/Published";
import { Statement } from "./detail/Statement";
import classes from "./Queue.module.css";
import type { Commands } from "./shortcuts";
import type { Filters } from "./useFilters";
import type { Queue } from "./useQueue";

interface Props {
  queue: Queue;
  filters: Filters;
  commands: Commands;
  wide: boolean;
  onEditStatement: () => void;
}

/** The open contribution, with all that bears on the decision. */
export function DetailPane({ queue: { current: item, unlisted }, filters, commands, wide, onEditStatement }: Props) {
  const { t } = useTranslation("queue");
  return (
    // The key brings each contribution in scrolled to its top.
    <section key={item?.id} className={classes.detail} aria-label={t("detail.label")}>
      {!wide && (
        <Button
          variant="subtle"
          size="compact-sm"
          mb="sm"
          ml={-8}
          leftSection={<IconArrowLeft size={16} />}
          onClick={() => filters.open(undefined)}
        >
          {t("detail.back")}
        </Button>
      )}
      {item ? (
        <Stack gap="lg">
          <Contribution item={item} takesFocus={!wide} />
          {item.latest && <DecisionNote item={item} latest={item.latest} />}
          {!filters.query.group_id && item.group.size > 1 && (
            <GroupNote size={item.group.size} onOpen={commands.group} />
          )}
          {item.latest?.statement && <Statement statement={item.latest.statement} onEdit={onEditStatement} />}
          <Findings item={item} />
          <Published item={item} onMend={commands.masks} />
          <Coverage result={item.result} />
          {item.latest && <History id={item.id} />}
        </Stack>
      ) : (
        <Loaded query={unlisted}>{() => null}</Loaded>
      )}
    </section>
  );
}
