import { Anchor, Badge, Box, Card, Group, SegmentedControl, Text, Title } from "@mantine/core";
import { IconAlertCircle, IconListCheck } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, unwrap } from "../../api/client";
import type { Run } from "../../api/types";
import { TypeBadge, VerdictBadge } from "../../components/Badges";
import { Pages } from "../../components/Pages";
import { Empty, Loaded } from "../../components/States";
import { useAddress } from "../../lib/address";
import classes from "./Batches.module.css";
import { isUnderWay, type Batch } from "./queries";

const PAGE_SIZE = 20;
const FILTERS = { all: {}, flagged: { needs_action: true }, failed: { status: "failed" } } as const;
const VIEWS = ["all", "flagged", "failed"] as const;

/** The rows with the engine's results, in the file's order. */
export function BatchRows({ batch }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  const { page, oneOf, change } = useAddress();
  const view = oneOf("rows", VIEWS) ?? "all";
  const query = { ...FILTERS[view], offset: (page - 1) * PAGE_SIZE, limit: PAGE_SIZE };
  const rows = useQuery({
    queryKey: ["batch rows", batch.id, batch.status, query],
    queryFn: () =>
      unwrap(api.GET("/v1/batches/{batch_id}/results", { params: { path: { batch_id: batch.id }, query } })),
    placeholderData: keepPreviousData,
    refetchInterval: isUnderWay(batch) && 5000,
  });
  return (
    <Box component="section" aria-label={t("results.title")}>
      <Group justify="space-between" mb="sm">
        <Title order={2}>{t("results.title")}</Title>
        <SegmentedControl
          aria-label={t("results.show")}
          data={VIEWS.map((value) => ({ value, label: t(`results.${value}`) }))}
          value={view}
          onChange={(rows) => change({ rows })}
          bd="1px solid var(--hairline)"
        />
      </Group>
      <Loaded query={rows}>
        {({ items, total }) => (
          <>
            <Card padding={0}>
              {items.length ? (
                <ul className={classes.rows}>
                  {items.map((run) => (
                    <Row key={run.id} run={run} />
                  ))}
                </ul>
              ) : (
                <Empty icon={IconListCheck} title={t(`results.empty.${view}`)} />
              )}
            </Card>
            <Pages page={page} pageSize={PAGE_SIZE} total={total} onChange={(next) => change({ page: next })} />
          </>
        )}
      </Loaded>
    </Box>
  );
}

function Row({ run }: { run: Run }) {
  const { t } = useTranslation("batches");
  const { result, status } = run;
  const types = [...new Set(result?.findings.map(({ type }) => type))];
  const words = [result?.title, result?.text].filter(Boolean).join(" — ").slice(0, 400);
  return (
    <li className={classes.row}>
      <Group flex="1 1 20rem" miw={0} wrap="nowrap" align="baseline">
        <Anchor
          component={Link}
          to={`/runs/${run.id}`}
          className={classes.link}
          size="sm"
          fw={500}
          flex="none"
          miw="3.5rem"
        >
          {t("results.number", { number: run.position + 1 })}
        </Anchor>
        <Box miw={0} style={{ overflowWrap: "anywhere" }}>
          <Text size="sm" lineClamp={2} lang={result?.metadata.language ?? undefined}>
            {words}
          </Text>
          {result?.errors.map((error) => (
            <Text key={error} size="sm" c="red" lang="en">
              {error}
            </Text>
          ))}
        </Box>
      </Group>
      <Group gap={6}>
        {types.map((type) => (
          <TypeBadge key={type} type={type} />
        ))}
        {result && run.feature === "classify" && "category" in result && result.category && (
          <Badge>{result.category}</Badge>
        )}
        {result && status !== "failed" && "verdict" in result && <VerdictBadge verdict={result.verdict} />}
        {status !== "success" && (
          <Badge color={result ? "red" : "gray"} leftSection={result && <IconAlertCircle size={13} />}>
            {t(`results.status.${status}`)}
          </Badge>
        )}
      </Group>
    </li>
  );
}
