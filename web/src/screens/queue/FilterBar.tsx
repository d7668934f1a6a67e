import { Badge, Button, Group, NativeSelect, SegmentedControl, Text } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconFilter } from "@tabler/icons-react";
import type { Ref } from "react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import { useTypeLabel } from "../../lib/labels";
import { BatchFilter } from "../batches/BatchFilter";
import classes from "./Queue.module.css";
import { SearchField } from "./SearchField";
import { OUTCOMES, STATES, VERDICTS, type Filters } from "./useFilters";
import { useVerdictLabel } from "./Standing";

interface Props {
  filters: Filters;
  counts: Schemas["QueueCounts"] | undefined;
  searchRef: Ref<HTMLInputElement>;
  wide: boolean;
}

export function FilterBar({ filters, counts, searchRef, wide }: Props) {
  const { t } = useTranslation("queue");
  const format = useFormat();
  const typeLabel = useTypeLabel();
  const verdictLabel = useVerdictLabel();
  const [unfolded, fold] = useDisclosure();
  const { query, get, set } = filters;

  function facet(name: "verdict" | "type" | "category" | "language" | "outcome", choices: [string, string][]) {
    const any = { value: "", label: t(`filters.any.${name}`) };
    return (
      <NativeSelect
        aria-label={t(`filters.${name}`)}
        data={[any, ...choices.map(([value, label]) => ({ value, label }))]}
        value={get(name) ?? ""}
        onChange={(event) => set({ [name]: event.currentTarget.value })}
        className={classes.facet}
        mod={{ set: Boolean(get(name)) }}
      />
    );
  }

  /** Each value with its count. The chosen one stays on offer when none is left. */
  function counted(tally: Record<string, number> = {}, chosen: string | undefined, label: (value: string) => string) {
    const all = chosen && !Object.hasOwn(tally, chosen) ? { ...tally, [chosen]: 0 } : tally;
    return Object.entries(all).map(([value, count]): [string, string] => [
      value,
      `${label(value)} (${format.number(count)})`,
    ]);
  }

  const languageName = (code: string) => (/^[a-z]{2,3}$/.test(code) ? format.languageName(code) : code);
  return (
    <div className={classes.filters} role="search" aria-label={t("filters.label")}>
      <Group gap="xs">
        <SegmentedControl
          aria-label={t("filters.state")}
          className={classes.states}
          value={query.state}
          onChange={(state) => set({ state, outcome: undefined })}
          data={STATES.map((value) => ({
            value,
            label: (
              <>
                {t(`states.${value}`)}{" "}
                <Text span inherit c="dimmed" className={classes.count}>
                  {counts ? format.number(counts.state[value]) : "–"}
                </Text>
              </>
            ),
          }))}
        />
        <SearchField
          ref={searchRef}
          value={query.search ?? ""}
          onChange={(search) => set({ search }, { replace: true, flushSync: true })}
        />
        {!wide && (
          <Button
            variant="default"
            leftSection={<IconFilter size={16} />}
            rightSection={filters.narrowed > 0 && <Badge>{filters.narrowed}</Badge>}
            aria-expanded={unfolded}
            onClick={fold.toggle}
          >
            {t("filters.label")}
          </Button>
        )}
      </Group>
      {(wide || unfolded) && (
        <Group gap="xs">
          <BatchFilter
            value={query.batch_id}
            onChange={(batch) => set({ batch, group: undefined })}
            className={classes.facet}
            mod={{ set: Boolean(query.batch_id) }}
          />
          {facet(
            "verdict",
            counted(counts?.verdict, query.verdict, (value) => verdictLabel(VERDICTS.find((each) => each === value)!)),
          )}
          {facet("type", counted(counts?.finding_type, query.finding_type, typeLabel))}
          {facet("category", counted(counts?.category, query.category, String))}
          {facet("language", counted(counts?.language, query.language, languageName))}
          {query.state === "decided" &&
            facet(
              "outcome",
              OUTCOMES.map((value) => [value, t(`filters.outcomes.${value}`)]),
            )}
          {filters.narrowed > 0 && (
            <Button variant="subtle" px="xs" onClick={filters.clear}>
              {t("filters.clear")}
            </Button>
          )}
        </Group>
      )}
    </div>
  );
}
