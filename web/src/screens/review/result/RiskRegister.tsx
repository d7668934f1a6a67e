import { Card, Group, List, Stack, Table, Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas, Severity } from "../../../api/types";
import { SeverityBadge } from "../../../components/Badges";
import classes from "./Risks.module.css";

export function RiskRegister({ result: { risks, rmf_recommendations: actions } }: { result: Schemas["RiskResult"] }) {
  const { t } = useTranslation("review");
  if (!risks.length) return null;
  return (
    <Card>
      <Title order={2} mb="xs">
        {t("risk.register")}
      </Title>
      <Table
        className={classes.register}
        aria-label={t("risk.register")}
        verticalSpacing="md"
        borderColor="var(--hairline)"
      >
        <Table.Thead>
          <Table.Tr>
            <Table.Th w="36%">{t("risk.risk")}</Table.Th>
            <Table.Th w="22%">{t("risk.severity")}</Table.Th>
            <Table.Th>{t("risk.actions")}</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {risks.map((risk) => (
            <Table.Tr key={risk.id}>
              <Table.Td>
                <Stack gap={4}>
                  <Text size="sm" fw={650}>
                    {risk.rank + 1}. {risk.risk_name}
                  </Text>
                  <Text size="sm">{risk.description}</Text>
                  <Text size="xs" c="dimmed">
                    {t("risk.raisedBy")} <q>{risk.quote.text_span}</q>
                  </Text>
                  <Text size="xs" c="dimmed">
                    MIT {risk.category.replace(" > ", " · ")}
                  </Text>
                </Stack>
              </Table.Td>
              <Table.Td>
                <Group mb={6}>
                  <SeverityBadge severity={risk.severity.toLowerCase() as Severity} />
                </Group>
                <Text size="xs" c="dimmed">
                  {risk.severity_reason}
                </Text>
              </Table.Td>
              <Table.Td>
                <List size="sm" spacing={8}>
                  {actions[risk.id]?.map(({ id, nist_id: reference, action, tailored }) => (
                    <List.Item key={id}>
                      {tailored ?? action} <span className={classes.reference}>NIST {reference}</span>
                    </List.Item>
                  ))}
                </List>
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" mt="sm">
        {t("risk.sources")}
      </Text>
    </Card>
  );
}
