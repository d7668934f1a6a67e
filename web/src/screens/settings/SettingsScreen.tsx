import { Alert, Anchor, Code, List, SimpleGrid, Stack } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { useCan, useServer } from "../../api/session";
import { PageHeader } from "../../components/PageHeader";
import { useFormat } from "../../lib/format";
import { labelOf } from "../../lib/labels";
import { Section } from "./Section";
import { Shutdown } from "./Shutdown";

export function SettingsScreen() {
  const { t } = useTranslation(["settings", "common"]);
  const format = useFormat();
  const server = useServer();
  const { llm_provider: provider, limits, problems } = server;
  const others = server.providers.filter((name) => name !== "none" && name !== provider);
  const toolNames = t("common:tools", { returnObjects: true });
  const mayStop = useCan("admin") || server.shutdown_needs_token;

  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      {problems.length > 0 && (
        <Alert color="yellow" icon={<IconAlertTriangle />} title={t("problems")} mb="md">
          <List size="sm" lang="en" style={{ overflowWrap: "anywhere" }}>
            {problems.map((problem) => (
              <List.Item key={problem}>{problem}</List.Item>
            ))}
          </List>
        </Alert>
      )}
      <SimpleGrid cols={{ base: 1, lg: 2 }} spacing="md">
        <Stack>
          <Section
            title={t("provider.title")}
            description={t(provider === "none" ? "provider.local" : "provider.named")}
            facts={[
              [t("provider.active"), provider === "none" ? t("none") : provider],
              [t("provider.others"), others.length ? format.list(others) : t("none")],
            ]}
          />
          {server.tools.length > 0 && (
            <Section
              title={t("tools.title")}
              description={t("tools.description")}
              facts={server.tools.map(({ name, choice }) => [
                labelOf(toolNames, name),
                choice === "none" ? t("off") : <Code key={name}>{choice}</Code>,
              ])}
            />
          )}
        </Stack>
        <Stack>
          <Section
            title={t("access.title")}
            description={t(server.keys_required ? "access.keyed" : "access.open")}
            facts={[
              [
                t("access.caller"),
                server.caller === "local" && !server.keys_required ? t("access.local") : server.caller,
              ],
              [t("access.role"), t(`common:roles.${server.role}`)],
              [t("access.rights"), t(`access.may.${server.role}`)],
            ]}
          />
          <Section
            title={t("server.title")}
            facts={[
              [t("server.version"), server.version],
              [
                t("server.retention"),
                limits.retention_days ? t("server.days", { count: limits.retention_days }) : t("server.forever"),
              ],
              [t("server.text"), format.bytes(limits.max_text_bytes)],
              [t("server.file"), format.bytes(limits.max_upload_bytes)],
              [t("server.rows"), format.number(limits.max_batch_items)],
              [
                t("server.developers"),
                <Anchor key="docs" href="/docs" inherit>
                  {t("server.reference")}
                </Anchor>,
              ],
            ]}
          />
          {server.shutdown_enabled && mayStop && <Shutdown needsToken={server.shutdown_needs_token} />}
        </Stack>
      </SimpleGrid>
    </>
  );
}
