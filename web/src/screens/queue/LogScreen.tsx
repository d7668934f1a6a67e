import { Anchor, Box, Button, Card, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconDownload, IconListDetails } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../components/PageHeader";
import { Pages } from "../../components/Pages";
import { Empty, Loaded } from "../../components/States";
import { useAddress } from "../../lib/address";
import { useFormat } from "../../lib/format";
import { BatchFilter } from "../batches/BatchFilter";
import { ExportDialog } from "../batches/ExportDialog";
import classes from "./Log.module.css";
import { logQuery } from "./queries";
import { EngineBadge } from "./Standing";
import { useDeed } from "./useDeed";

const PAGE_SIZE = 25;
const VERSIONS = ["evenhand", "model", "rules", "charter", "prompt"] as const;

export function LogScreen() {
  const { t } = useTranslation(["queue", "batches"]);
  const { page, get, change } = useAddress();
  const batch = get("batch");
  const [exporting, exportDialog] = useDisclosure();
  const log = useQuery({
    ...logQuery({ batch_id: batch, offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE }),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <PageHeader
        title={t("log.title")}
        description={t("log.intro")}
        back={{ to: batch ? `/queue?batch=${batch}` : "/queue", label: t("title") }}
        actions={
          <>
            <BatchFilter value={batch} onChange={(chosen) => change({ batch: chosen })} w={210} />
            <Button variant="default" leftSection={<IconDownload size={17} />} onClick={exportDialog.open}>
              {t("batches:export.title")}
            </Button>
          </>
        }
      />
      <Loaded query={log}>
        {({ items, total }) => (
          <>
            <Card padding={0}>
              {total ? (
                <ol className={classes.lines} aria-label={t("log.title")}>
                  {items.map((line) => (
                    <Line key={`${line.run_id} ${line.revision}`} line={line} />
                  ))}
                </ol>
              ) : (
                <Empty icon={IconListDetails} title={t("empty.noDecision")} description={t("log.empty")} />
              )}
            </Card>
            <Pages page={page} pageSize={PAGE_SIZE} total={total} onChange={(next) => change({ page: next })} />
          </>
        )}
      </Loaded>
      <ExportDialog batchId={batch} preferred="log" opened={exporting} onClose={exportDialog.close} />
    </>
  );
}

function Line({ line }: { line: Schemas["LogLine"] }) {
  const { t } = useTranslation("queue");
  const format = useFormat();
  const deed = useDeed();
  const versions = VERSIONS.flatMap((part) =>
    line.versions[part] ? `${t(`log.versions.${part}`)} ${line.versions[part]}` : [],
  );
  return (
    <li className={classes.line}>
      <Box>
        <Text size="sm" fw={600}>
          {deed(line)}
        </Text>
        <Text size="xs" c="dimmed">
          {line.moderator} · {format.dateTime(line.created_at)}
        </Text>
      </Box>
      <Box>
        <Anchor
          component={Link}
          to={`/queue?state=all&batch=${line.batch_id}&item=${line.run_id}`}
          size="sm"
          lineClamp={1}
        >
          {t("log.item", { number: line.position + 1, excerpt: line.excerpt })}
        </Anchor>
        <Text component="details" size="xs" c="dimmed">
          <summary>{t("log.versions.title")}</summary>
          {versions.join(" · ")}
        </Text>
      </Box>
      <Text component="div" size="xs" c="dimmed" className={classes.advice}>
        {t("log.advice")} <EngineBadge verdict={line.verdict} />
      </Text>
    </li>
  );
}
