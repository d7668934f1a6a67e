import { Button, Card, Group, NativeSelect, TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconHistory, IconSearch } from "@tabler/icons-react";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { api, unwrap } from "../../api/client";
import { PageHeader } from "../../components/PageHeader";
import { Pages } from "../../components/Pages";
import { Empty, Loaded } from "../../components/States";
import { RunList } from "./RunList";

const PAGE_SIZE = 20;

export function RunsScreen() {
  const { t } = useTranslation("runs");
  const [{ page, search, feature }, setView] = useState({ page: 1, search: "", feature: "" });
  const filter = (change: { search: string } | { feature: string }) =>
    setView((view) => ({ ...view, ...change, page: 1 }));
  const searchSoon = useDebouncedCallback((words: string) => filter({ search: words.trim() }), 300);
  const query = {
    offset: (page - 1) * PAGE_SIZE,
    limit: PAGE_SIZE,
    search: search || undefined,
    feature: feature || undefined,
  };
  const runs = useQuery({
    queryKey: ["runs", query],
    queryFn: () => unwrap(api.GET("/v1/runs", { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.items.some(({ status }) => status === "pending") ? 2000 : false),
  });
  const features = Object.entries(t("features", { returnObjects: true })).map(([value, label]) => ({ value, label }));
  const start = (
    <Button component={Link} to="/">
      {t("list.start")}
    </Button>
  );

  return (
    <>
      <PageHeader title={t("list.title")} description={t("list.description")} />
      <Group mb="md" gap="xs">
        <TextInput
          type="search"
          flex="1 1 14rem"
          maw={420}
          aria-label={t("list.search")}
          placeholder={t("list.search")}
          leftSection={<IconSearch size={16} />}
          onChange={(event) => searchSoon(event.currentTarget.value)}
        />
        <NativeSelect
          aria-label={t("list.feature")}
          value={feature}
          data={[{ value: "", label: t("list.allFeatures") }, ...features]}
          onChange={(event) => filter({ feature: event.currentTarget.value })}
        />
      </Group>
      <Loaded query={runs}>
        {({ items, total }) => (
          <>
            <Card padding={0}>
              {items.length > 0 ? (
                <RunList runs={items} />
              ) : search || feature ? (
                <Empty icon={IconSearch} title={t("list.noMatch")} />
              ) : (
                <Empty icon={IconHistory} title={t("list.empty")} description={t("list.emptyAdvice")} action={start} />
              )}
            </Card>
            <Pages
              page={page}
              pageSize={PAGE_SIZE}
              total={total}
              onChange={(page) => setView({ page, search, feature })}
            />
          </>
        )}
      </Loaded>
    </>
  );
}
