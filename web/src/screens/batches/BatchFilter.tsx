import { NativeSelect, type NativeSelectProps } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";
import { moderatedBatchesQuery } from "./queries";

interface Props extends Omit<NativeSelectProps, "value" | "onChange"> {
  value: string | undefined;
  onChange: (batchId: string | undefined) => void;
}

/** Chooses one of the moderated batches, or all. */
export function BatchFilter({ value, onChange, ...looks }: Props) {
  const { t } = useTranslation("batches");
  const format = useFormat();
  const batches = useQuery(moderatedBatchesQuery).data ?? [];
  const offered = batches.map(({ id, name, created_at }) => {
    const namesakes = batches.some((other) => other.id !== id && other.name === name);
    return { value: id, label: `${name || t("unnamed")}${namesakes ? ` (${format.dateTime(created_at)})` : ""}` };
  });
  const unlisted = value && !batches.some(({ id }) => id === value) ? [{ value, label: t("filter.chosen") }] : [];
  return (
    <NativeSelect
      aria-label={t("filter.label")}
      data={[{ value: "", label: t("filter.all") }, ...unlisted, ...offered]}
      value={value ?? ""}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
      styles={{ input: { textOverflow: "ellipsis" } }}
      {...looks}
    />
  );
}
