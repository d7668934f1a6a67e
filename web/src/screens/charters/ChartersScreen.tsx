import { Anchor, Badge, Button, Card, Group, SimpleGrid, Skeleton, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPlus } from "@tabler/icons-react";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import { useCan } from "../../api/session";
import type { Schemas } from "../../api/types";
import { PageHeader } from "../../components/PageHeader";
import { Loaded } from "../../components/States";
import classes from "./Charter.module.css";
import { NewCharter } from "./NewCharter";
import { charterQuery, chartersQuery } from "./queries";
import { VersionLine } from "./VersionLine";

export function ChartersScreen() {
  const { t } = useTranslation("charters");
  const isAdmin = useCan("admin");
  const charters = useQuery(chartersQuery);
  const [creating, creation] = useDisclosure();
  return (
    <>
      <PageHeader
        title={t("list.title")}
        description={t("list.intro")}
        actions={
          isAdmin && (
            <Button leftSection={<IconPlus size={17} />} onClick={creation.open} disabled={!charters.data}>
              {t("create.title")}
            </Button>
          )
        }
      />
      <Loaded query={charters}>
        {(all) => (
          <>
            <SimpleGrid cols={{ base: 1, sm: 2, xl: 3 }}>
              {all.map((summary) => (
                <CharterCard key={summary.name} summary={summary} />
              ))}
            </SimpleGrid>
            <NewCharter names={all.map(({ name }) => name)} opened={creating} onClose={creation.close} />
          </>
        )}
      </Loaded>
    </>
  );
}

function CharterCard({ summary }: { summary: Schemas["CharterSummary"] }) {
  const { t } = useTranslation("charters");
  const { data, isPending } = useQuery(charterQuery(summary.name, summary.number));
  const content = data?.content;
  return (
    <Card>
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
        <Anchor
          component={Link}
          to={`/charters/${encodeURIComponent(summary.name)}`}
          className={classes.link}
          fw={650}
          lineClamp={2}
        >
          {content?.name ?? summary.name}
        </Anchor>
        <Badge color={summary.name === "default" ? "brand" : "gray"} maw="50%" style={{ flexShrink: 0 }}>
          {summary.name === "default" ? t("list.default") : summary.name}
        </Badge>
      </Group>
      {isPending && <Skeleton h={40} mt="xs" />}
      {content && (
        <>
          <Text size="sm" lineClamp={2} mt="xs">
            {content.subject}
          </Text>
          <Text size="sm" fw={500} mt="xs">
            {t("list.rules", { count: Object.values(content.rules).filter(({ enabled }) => enabled).length })} ·{" "}
            {t("list.categories", { count: Object.keys(content.categories).length })}
          </Text>
        </>
      )}
      <Text size="xs" c="dimmed" mt="auto" pt="md">
        <VersionLine version={summary} />
      </Text>
    </Card>
  );
}
