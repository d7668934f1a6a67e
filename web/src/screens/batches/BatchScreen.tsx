import { Alert, Card, Group, SimpleGrid, Stack, Text } from "@mantine/core";
import { IconInfoCircle } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useParams } from "react-router";
import { Figure } from "../../components/Figure";
import { PageHeader } from "../../components/PageHeader";
import { Loaded } from "../../components/States";
import { useFormat } from "../../lib/format";
import { BatchActions } from "./BatchActions";
import { BatchLine } from "./BatchLine";
import { BatchRows } from "./BatchRows";
import { BatchProgress, BatchStatus } from "./BatchStatus";
import { batchQuery, isModerated, isUnderWay, type Batch } from "./queries";

export function BatchScreen() {
  const { t } = useTranslation("batches");
  const query = useQuery(batchQuery(useParams().id!));
  const batch = query.data;
  return (
    <>
      <PageHeader
        title={batch ? batch.name || t("unnamed") : t("filter.label")}
        description={batch && <BatchLine batch={batch} />}
        back={{ to: "/batches", label: t("list.title") }}
        actions={batch && <BatchActions batch={batch} />}
      />
      <Loaded query={query}>
        {(loaded) => (
          <Stack gap="lg">
            <Summary batch={loaded} />
            {loaded.notes.length > 0 && (
              <Alert color="gray" icon={<IconInfoCircle />} title={t("batch.notes")} role="note">
                {loaded.notes.map((note) => (
                  <Text key={note} size="sm" lang="en">
                    {note}
                  </Text>
                ))}
              </Alert>
            )}
            <BatchRows batch={loaded} />
          </Stack>
        )}
      </Loaded>
    </>
  );
}

function Summary({ batch }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  const { number } = useFormat();
  return (
    <Card>
      <Stack>
        <Group gap="sm" role="status">
          <BatchStatus batch={batch} />
          <Text size="sm" c="dimmed">
            {t(`batch.${batch.status}`)}
          </Text>
        </Group>
        {isUnderWay(batch) && <BatchProgress batch={batch} />}
        <SimpleGrid cols={{ base: 2, sm: 4 }}>
          <Figure label={t("batch.reviewed")} value={`${number(batch.completed)} / ${number(batch.total)}`} />
          {isModerated(batch) ? (
            <>
              <Figure label={t("batch.waiting")} value={number(batch.waiting)} />
              <Figure label={t("batch.decided")} value={number(batch.decided)} />
            </>
          ) : (
            <Figure label={t("batch.flagged")} value={number(batch.needs_action)} />
          )}
          <Figure label={t("batch.failed")} value={number(batch.failed)} />
        </SimpleGrid>
      </Stack>
    </Card>
  );
}
