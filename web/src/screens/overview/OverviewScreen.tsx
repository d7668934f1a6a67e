import { Button, Card, NativeSelect, SimpleGrid, Stack } from "@mantine/core";
import { IconChartBar } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, unwrap } from "../../api/client";
import { PageHeader } from "../../components/PageHeader";
import { Empty, Loaded } from "../../components/States";
import { useAddress } from "../../lib/address";
import { useTypeLabel } from "../../lib/labels";
import { BatchFilter } from "../batches/BatchFilter";
import { Agreement } from "./Agreement";
import { Breakdown } from "./Breakdown";
import { ByDay } from "./ByDay";
import { Headlines } from "./Headlines";

const PERIODS = ["7", "30", "90", "365"] as const;

export function OverviewScreen() {
  const { t } = useTranslation(["overview", "batches"]);
  const typeLabel = useTypeLabel();
  const { get, oneOf, change } = useAddress();
  const [batch, period] = [get("batch"), oneOf("days", PERIODS)];
  const query = { batch_id: batch, days: period && Number(period) };
  const overview = useQuery({
    queryKey: ["overview", query],
    queryFn: () => unwrap(api.GET("/v1/overview", { params: { query } })),
    placeholderData: keepPreviousData,
  });
  const inQueue = (filters: Record<string, string>) =>
    `/queue?${new URLSearchParams({ ...filters, ...(batch && { batch }) })}`;
  const periods = PERIODS.map((value) => ({ value, label: t("period.days", { days: value }) }));
  const create = (
    <Button component={Link} to="/batches/new">
      {t("batches:new.title")}
    </Button>
  );

  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("intro")}
        actions={
          <>
            <BatchFilter value={batch} onChange={(chosen) => change({ batch: chosen })} w={{ base: 170, sm: 220 }} />
            <NativeSelect
              aria-label={t("period.label")}
              data={[{ value: "", label: t("period.all") }, ...periods]}
              value={period ?? ""}
              onChange={(event) => change({ days: event.currentTarget.value })}
            />
          </>
        }
      />
      <Loaded query={overview}>
        {(figures) =>
          figures.total ? (
            <Stack gap="lg">
              <Headlines figures={figures} inQueue={inQueue} />
              <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="lg">
                <ByDay days={figures.by_day} />
                <Agreement figures={figures} />
                <Breakdown
                  kind="categories"
                  rows={figures.by_category.map(({ category, ...volume }) => ({
                    ...volume,
                    name: category ?? t("categories.none"),
                    to: category ? inQueue({ state: "all", category }) : undefined,
                  }))}
                />
                <Breakdown
                  kind="grounds"
                  rows={figures.by_finding_type.map(({ finding_type: type, ...volume }) => ({
                    ...volume,
                    name: typeLabel(type),
                    to: inQueue({ state: "all", type }),
                  }))}
                />
              </SimpleGrid>
            </Stack>
          ) : (
            <Card>
              <Empty
                icon={IconChartBar}
                title={t("empty.title")}
                description={t(batch || period ? "empty.filtered" : "empty.nothing")}
                action={!batch && !period && create}
              />
            </Card>
          )
        }
      </Loaded>
    </>
  );
}
