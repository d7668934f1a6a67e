import { Button } from "@mantine/core";
import { useDisclosure, useMediaQuery } from "@mantine/hooks";
import { IconDownload, IconListDetails } from "@tabler/icons-react";
import { useRef, useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { PageHeader } from "../../components/PageHeader";
import { Loaded } from "../../components/States";
import { ExportDialog } from "../batches/ExportDialog";
import { ActionBar } from "./ActionBar";
import { ClashDialog } from "./ClashDialog";
import { DetailPane } from "./DetailPane";
import { EmptyQueue } from "./EmptyQueue";
import { FilterBar } from "./FilterBar";
import { OpenDialog, type Dialog } from "./OpenDialog";
import classes from "./Queue.module.css";
import { QueueList } from "./QueueList";
import { useShortcuts, type Commands } from "./shortcuts";
import { StatusBar } from "./StatusBar";
import { countOf } from "./targets";
import { useArrivals } from "./useArrivals";
import { useDecisions } from "./useDecisions";
import { useFilters } from "./useFilters";
import { useQueue } from "./useQueue";

export function QueueScreen() {
  const { t } = useTranslation(["queue", "batches"]);
  const wide = useMediaQuery("(min-width: 62em)", true, { getInitialValueInEffect: false });
  const filters = useFilters();
  const queue = useQueue(filters, wide);
  const [dialog, setDialog] = useState<Dialog>();
  const decisions = useDecisions(queue, () => setDialog(undefined));
  const [exporting, exportDialog] = useDisclosure();
  const search = useRef<HTMLInputElement>(null);

  const { current } = queue;
  const { batch_id: batchId, group_id: groupId } = filters.query;
  const arriving = useArrivals(batchId);
  const targets = { items: queue.targets, grouped: !groupId };
  const ask = (kind: Dialog["kind"], about = targets) => !decisions.busy && setDialog({ kind, targets: about });
  const alone = { items: current ? [current] : [], grouped: false };
  const commands: Commands = {
    next: () => queue.move(1),
    previous: () => queue.move(-1),
    tickAll: queue.toggleAll,
    undo: decisions.undo,
    search: () => search.current?.focus(),
    help: () => ask("help"),
    ...(targets.items.length > 0 && {
      accept: () => decisions.decide(targets, { decision: "accept" }),
      reject: () => ask("reject"),
      category: () => ask("category"),
    }),
    ...(targets.items.some(({ latest }) => latest?.decision) && {
      reopen: () => decisions.decide(targets, { decision: "reopen" }),
    }),
    ...(queue.selected.length > 0 && { untick: () => queue.select([]) }),
    ...(current && { masks: () => ask("masks", alone), tick: () => queue.toggle(current) }),
    ...(groupId
      ? { group: () => filters.set({ group: undefined }) }
      : current && current.group.size > 1 && { group: () => filters.set({ group: current.group.id }) }),
  };
  // A dialog that is still loading counts as open.
  useShortcuts(dialog ? {} : commands);

  const reading = !wide && Boolean(filters.itemId);
  return (
    <div className={classes.screen}>
      <PageHeader
        title={t("title")}
        description={arriving > 0 && t("arriving", { count: arriving })}
        actions={
          !reading && (
            <>
              <Button
                variant="default"
                component={Link}
                to={batchId ? `/queue/log?batch=${batchId}` : "/queue/log"}
                leftSection={<IconListDetails size={17} />}
              >
                {t("log.title")}
              </Button>
              <Button variant="default" leftSection={<IconDownload size={17} />} onClick={exportDialog.open}>
                {t("batches:export.title")}
              </Button>
            </>
          )
        }
      />
      {!reading && <FilterBar filters={filters} counts={queue.list.data?.counts} searchRef={search} wide={wide} />}
      <Loaded query={queue.list}>
        {(page) => (
          <div className={classes.panes} data-empty={(!page.total && !filters.itemId) || undefined}>
            {!page.total && !filters.itemId ? (
              <EmptyQueue filters={filters} counts={page.counts.state} />
            ) : (
              <>
                {!reading && (
                  <QueueList {...{ page, queue, filters, wide }} takesFocus={wide && !dialog && !decisions.clash} />
                )}
                {(wide || reading) && (
                  <DetailPane {...{ queue, filters, commands, wide }} onEditStatement={() => ask("statement", alone)} />
                )}
              </>
            )}
            <div className={classes.dock}>
              <StatusBar decisions={decisions} onHelp={() => ask("help")} />
              {targets.items.length > 0 && (
                <ActionBar commands={commands} count={countOf(targets)} ticked={queue.selected.length > 0} />
              )}
            </div>
          </div>
        )}
      </Loaded>
      {dialog && (
        <OpenDialog {...dialog} decisions={decisions} onClose={() => !decisions.clash && setDialog(undefined)} />
      )}
      {decisions.clash && (
        <ClashDialog
          clash={decisions.clash}
          onClose={() => {
            decisions.dismissClash();
            setDialog(undefined);
          }}
        />
      )}
      <ExportDialog batchId={batchId} opened={exporting} onClose={exportDialog.close} />
    </div>
  );
}
