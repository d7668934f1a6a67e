import { Box, Group, NativeSelect, Radio, SimpleGrid, Switch, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { describeError } from "../../api/errors";
import { chartersQuery } from "../charters/queries";
import classes from "./Batches.module.css";
import { JOBS, OFFERS, type Setup } from "./setup";

export function JobChoice({ setup, onChange }: { setup: Setup; onChange: (changes: Partial<Setup>) => void }) {
  const { t } = useTranslation(["batches", "charters"]);
  const charters = useQuery(chartersQuery);
  const offers = OFFERS[setup.job];
  const names = charters.data?.map(({ name }) => name) ?? [setup.charter];
  return (
    <>
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }} spacing="sm" role="radiogroup" aria-label={t("job.title")}>
        {JOBS.map((job) => (
          <Group key={job} component="label" className={classes.choice} wrap="nowrap" align="flex-start" gap="sm">
            <Radio name="job" checked={setup.job === job} onChange={() => onChange({ job })} />
            <Box>
              <Text size="sm" fw={600}>
                {t(`jobs.${job}`)}
              </Text>
              <Text size="xs" c="dimmed">
                {t(`job.${job}`)}
              </Text>
            </Box>
          </Group>
        ))}
      </SimpleGrid>
      <SimpleGrid cols={{ base: 1, xs: 2, lg: 3 }} spacing="sm" verticalSpacing="md" style={{ alignItems: "end" }}>
        {offers.charter && (
          <NativeSelect
            label={t("job.charter")}
            data={names.map((value) => ({ value, label: value === "default" ? t("charters:list.default") : value }))}
            value={setup.charter}
            onChange={(event) => onChange({ charter: event.currentTarget.value })}
            error={charters.error && describeError(charters.error)}
          />
        )}
        {setup.job === "translate" && (
          <NativeSelect
            label={t("job.target")}
            data={(["", "en", "fr"] as const).map((value) => ({ value, label: t(`job.targets.${value || "other"}`) }))}
            value={setup.target}
            onChange={(event) => onChange({ target: event.currentTarget.value as Setup["target"] })}
          />
        )}
        {offers.extras.map((extra) => (
          <Switch
            key={extra}
            pl={{ xs: "sm" }}
            label={t(`job.extras.${extra}`)}
            description={t(`job.extras.${extra}Help`)}
            checked={setup.extras[extra]}
            onChange={(event) => onChange({ extras: { ...setup.extras, [extra]: event.currentTarget.checked } })}
          />
        ))}
      </SimpleGrid>
    </>
  );
}
