import { BarChart } from "@mantine/charts";
import { Box, ColorSwatch, Group, SegmentedControl, Table, Text } from "@mantine/core";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import { useVerdictLabel } from "../queue/Standing";
import classes from "./Overview.module.css";
import { Panel } from "./Panel";

type Day = Schemas["DayVolume"];

// Their colours differ in lightness as well as in hue.
const SERIES = [
  { name: "accept", color: "var(--mantine-color-brand-4)" },
  { name: "review", color: "var(--mantine-color-yellow-4)" },
  { name: "reject", color: "var(--mantine-color-red-9)" },
  { name: "failed", color: "var(--mantine-color-gray-6)" },
] as const;
const DAY_MS = 86_400_000;
const FEWEST_DAYS = 7;

/** Every day of the span, the quiet ones too, so that the axis is true to time. */
function calendar(days: Day[]): Partial<Day>[] {
  const last = Date.parse(days.at(-1)!.day);
  const length = Math.max(FEWEST_DAYS, (last - Date.parse(days[0]!.day)) / DAY_MS + 1);
  const known = new Map(days.map((volume) => [volume.day, volume]));
  return Array.from({ length }, (_, at) => {
    const day = new Date(last - (length - 1 - at) * DAY_MS).toISOString().slice(0, 10);
    return known.get(day) ?? { day };
  });
}

export function ByDay({ days }: { days: Day[] }) {
  const { t, i18n } = useTranslation("overview");
  const format = useFormat();
  const verdictLabel = useVerdictLabel();
  const [view, setView] = useState("chart");
  const used = SERIES.filter(({ name }) => name !== "failed" || days.some(({ failed }) => failed));
  const series = used.map((each) => ({ ...each, label: verdictLabel(each.name) }));
  // A bare date would be read as midnight in UTC, which is the day before in America.
  const noon = (day = "") => `${day}T12:00`;
  const short = new Intl.DateTimeFormat(i18n.language, { day: "numeric", month: "short" });
  const toggle = (
    <SegmentedControl
      size="xs"
      aria-label={t("days.view")}
      value={view}
      onChange={setView}
      data={(["chart", "table"] as const).map((value) => ({ value, label: t(`days.${value}`) }))}
    />
  );

  return (
    <Panel title={t("days.title")} description={t("days.intro")} action={toggle}>
      {view === "chart" ? (
        <Box role="img" aria-label={t("days.alternative")}>
          <BarChart
            h={220}
            type="stacked"
            data={calendar(days).map((volume) => ({ ...volume, day: short.format(new Date(noon(volume.day))) }))}
            dataKey="day"
            series={series}
            valueFormatter={format.number}
            maxBarWidth={44}
            tickLine="none"
            gridColor="var(--hairline)"
            textColor="var(--mantine-color-dimmed)"
            yAxisProps={{ allowDecimals: false, width: 44 }}
            barChartProps={{ accessibilityLayer: false, margin: { top: 10 } }}
          />
          <Group justify="center" gap="md" mt="sm">
            {series.map(({ name, color, label }) => (
              <Group key={name} gap={6}>
                <ColorSwatch color={color} size={10} withShadow={false} />
                <Text size="xs">{label}</Text>
              </Group>
            ))}
          </Group>
        </Box>
      ) : (
        <Table className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th>{t("days.day")}</Table.Th>
              {series.map(({ name, label }) => (
                <Table.Th key={name}>{label}</Table.Th>
              ))}
              <Table.Th>{t("days.decisions")}</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {days.toReversed().map((volume) => (
              <Table.Tr key={volume.day}>
                <Table.Th scope="row">{format.date(noon(volume.day))}</Table.Th>
                {series.map(({ name }) => (
                  <Table.Td key={name}>{format.number(volume[name])}</Table.Td>
                ))}
                <Table.Td>{format.number(volume.decisions)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Panel>
  );
}
