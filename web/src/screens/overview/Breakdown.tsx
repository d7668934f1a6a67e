import { Anchor, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import classes from "./Overview.module.css";
import { Panel } from "./Panel";

type Row = Omit<Schemas["TypeVolume"], "finding_type"> & { name: string; to?: string };

const COLUMNS = { categories: ["total", "waiting", "rejected"], grounds: ["total", "accepted", "rejected"] } as const;

/** A table whose rows carry their own bars, the largest first. */
export function Breakdown({ kind, rows }: { kind: keyof typeof COLUMNS; rows: Row[] }) {
  const { t } = useTranslation("overview");
  const { number } = useFormat();
  const largest = rows[0]?.total ?? 1;
  return (
    <Panel title={t(`${kind}.title`)} description={t(`${kind}.intro`)}>
      {rows.length ? (
        <Table className={classes.table} verticalSpacing="xs">
          <Table.Thead>
            <Table.Tr>
              <Table.Th w="50%">{t(`${kind}.column`)}</Table.Th>
              {COLUMNS[kind].map((column) => (
                <Table.Th key={column}>{t(`columns.${column}`)}</Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.to ?? ""}>
                <Table.Th scope="row">
                  {row.to ? (
                    <Anchor component={Link} to={row.to} inherit c="inherit">
                      {row.name}
                    </Anchor>
                  ) : (
                    row.name
                  )}
                  <div className={classes.bar} style={{ width: `${(100 * row.total) / largest}%` }} />
                </Table.Th>
                {COLUMNS[kind].map((column) => (
                  <Table.Td key={column} fw={column === "total" ? 600 : undefined}>
                    {number(row[column])}
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      ) : (
        <Text size="sm" c="dimmed">
          {t("grounds.none")}
        </Text>
      )}
    </Panel>
  );
}
