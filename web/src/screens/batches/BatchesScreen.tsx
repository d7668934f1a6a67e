import { Anchor, Badge, Box, Button, Card, Group, Text } from "@mantine/core";
import { IconPlus, IconStack2 } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { PageHeader } from "../../components/PageHeader";
import { Pages } from "../../components/Pages";
import { Empty, Loaded } from "../../components/States";
import { useAddress } from "../../lib/address";
import classes from "./Batches.module.css";
import { BatchLine } from "./BatchLine";
import { BatchProgress, BatchStatus } from "./BatchStatus";
import { batchesQuery, isUnderWay, type Batch } from "./queries";

const PAGE_SIZE = 20;

export function BatchesScreen() {
  const { t } = useTranslation("batches");
  const { page, change } = useAddress();
  const batches = useQuery(batchesQuery((page - 1) * PAGE_SIZE, PAGE_SIZE));
  const create = (
    <Button component={Link} to="/batches/new" leftSection={<IconPlus size={17} />}>
      {t("new.title")}
    </Button>
  );
  return (
    <>
      <PageHeader title={t("list.title")} description={t("list.intro")} actions={batches.data?.total !== 0 && create} />
      <Loaded query={batches}>
        {({ items, total }) => (
          <>
            <Card padding={0}>
              {total ? (
                <ul className={classes.rows}>
                  {items.map((batch) => (
                    <BatchRow key={batch.id} batch={batch} />
                  ))}
                </ul>
              ) : (
                <Empty icon={IconStack2} title={t("list.empty")} description={t("list.emptyHelp")} action={create} />
              )}
            </Card>
            <Pages page={page} pageSize={PAGE_SIZE} total={total} onChange={(next) => change({ page: next })} />
          </>
        )}
      </Loaded>
    </>
  );
}

function BatchRow({ batch }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  return (
    <li className={classes.row}>
      <Box flex="1 1 16rem" miw={0}>
        <Anchor component={Link} to={`/batches/${batch.id}`} className={classes.link} fw={600} display="block" truncate>
          {batch.name || t("unnamed")}
        </Anchor>
        <Text size="xs" c="dimmed">
          <BatchLine batch={batch} />
        </Text>
      </Box>
      <Group gap="xs">
        {isUnderWay(batch) && (
          <Box w={120}>
            <BatchProgress batch={batch} />
          </Box>
        )}
        {batch.failed > 0 && <Badge color="red">{t("list.failed", { count: batch.failed })}</Badge>}
        {batch.waiting > 0 && <Badge color="yellow">{t("list.waiting", { count: batch.waiting })}</Badge>}
        <BatchStatus batch={batch} />
      </Group>
    </li>
  );
}
