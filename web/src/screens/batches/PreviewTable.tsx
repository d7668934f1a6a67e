import { Badge, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import classes from "./Batches.module.css";
import { ROLES } from "./setup";

const SHOWN_ROWS = 5;

interface Props {
  columns: string[];
  rows: string[][];
  /** The column of each role. */
  chosen: Record<string, string>;
}

export function PreviewTable({ columns, rows, chosen }: Props) {
  const { t } = useTranslation("batches");
  const roles = columns.map((column) => ROLES.find((role) => chosen[role] === column));
  return (
    // eslint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- What scrolls must be within the keyboard's reach.
    <div className={classes.preview} role="region" aria-label={t("columns.preview")} tabIndex={0}>
      <Table verticalSpacing="xs" borderColor="var(--hairline)">
        <Table.Thead>
          <Table.Tr>
            {columns.map((column, at) => (
              <Table.Th key={column} data-role={roles[at]}>
                {column}{" "}
                {roles[at] && (
                  <Badge variant="filled" ml={4} miw="max-content">
                    {t(`columns.${roles[at]}`)}
                  </Badge>
                )}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.slice(0, SHOWN_ROWS).map((cells, row) => (
            <Table.Tr key={row}>
              {cells.map((cell, at) => (
                <Table.Td key={at} data-role={roles[at]}>
                  <Text size="sm" lineClamp={2}>
                    {cell}
                  </Text>
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </div>
  );
}
