import { Box, Button } from "@mantine/core";
import { IconChecks, IconFilterOff, IconInbox } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { Empty } from "../../components/States";
import classes from "./Queue.module.css";
import type { Filters } from "./useFilters";

export function EmptyQueue({ filters, counts }: { filters: Filters; counts: Schemas["StateCounts"] }) {
  const { t } = useTranslation(["queue", "batches"]);
  const { state, group_id: group } = filters.query;
  const button = (label: string, onClick: () => void) => (
    <Button variant="default" onClick={onClick}>
      {label}
    </Button>
  );

  function content() {
    if (group) {
      const back = button(t("group.leave"), () => filters.set({ group: undefined }));
      return <Empty icon={IconChecks} title={t("empty.group")} action={back} />;
    }
    if (filters.narrowed)
      return (
        <Empty icon={IconFilterOff} title={t("empty.filtered")} action={button(t("filters.clear"), filters.clear)} />
      );
    if (!counts.all) {
      const create = (
        <Button component={Link} to="/batches/new">
          {t("batches:new.title")}
        </Button>
      );
      return <Empty icon={IconInbox} title={t("empty.nothing")} description={t("empty.nothingHelp")} action={create} />;
    }
    if (state === "decided") return <Empty title={t("empty.noDecision")} />;
    const { undecided: count } = counts;
    return (
      <Empty
        icon={IconChecks}
        title={t("empty.done")}
        description={count ? t("empty.rest", { count }) : t("empty.export")}
        action={count > 0 && button(t("empty.seeRest"), () => filters.set({ state: "undecided" }))}
      />
    );
  }

  return <Box className={classes.empty}>{content()}</Box>;
}
