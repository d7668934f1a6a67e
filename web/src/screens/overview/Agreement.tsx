import { Badge, Table, Text, VisuallyHidden } from "@mantine/core";
import { IconArrowsExchange } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import { EngineBadge } from "../queue/Standing";
import classes from "./Overview.module.css";
import { Panel } from "./Panel";

/** What the engine advised, against what moderators decided. */
export function Agreement({ figures }: { figures: Schemas["Overview"] }) {
  const { t } = useTranslation("overview");
  const { number } = useFormat();
  const cell = (count: number, against: boolean) => (
    <Table.Td>
      {count && against ? (
        <Badge color="orange" size="lg" px={8} mr={-8} fz="sm" leftSection={<IconArrowsExchange size={14} />}>
          {number(count)}
          <VisuallyHidden> ({t("agreement.against")})</VisuallyHidden>
        </Badge>
      ) : (
        number(count)
      )}
    </Table.Td>
  );
  return (
    <Panel title={t("agreement.title")} description={t("agreement.intro")}>
      <Table className={classes.table} verticalSpacing="sm">
        <Table.Thead>
          <Table.Tr>
            {(["advice", "total", "accepted", "rejected"] as const).map((column) => (
              <Table.Th key={column}>{t(`columns.${column}`)}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {figures.by_verdict
            .filter(({ verdict, total }) => verdict !== "failed" || total)
            .map(({ verdict, total, accepted, rejected }) => (
              <Table.Tr key={verdict}>
                <Table.Th scope="row">
                  <EngineBadge verdict={verdict} />
                </Table.Th>
                <Table.Td fw={600}>{number(total)}</Table.Td>
                {cell(accepted, verdict === "reject")}
                {cell(rejected, verdict === "accept")}
              </Table.Tr>
            ))}
        </Table.Tbody>
      </Table>
      <Text size="xs" c="dimmed" mt="auto" pt="md">
        <IconArrowsExchange size={14} style={{ verticalAlign: "-3px" }} /> {t("agreement.note")}{" "}
        {figures.recategorised > 0 && t("agreement.recategorised", { count: figures.recategorised })}
      </Text>
    </Panel>
  );
}
