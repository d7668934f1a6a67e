import { Alert, NativeSelect, SimpleGrid, Text } from "@mantine/core";
import { IconHelpCircle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import { PreviewTable } from "./PreviewTable";
import { ROLES, type Reading } from "./setup";

const NO_COLUMN = "-";

interface Props {
  preview: Schemas["FilePreview"];
  reading: Reading;
  onChange: (reading: Reading) => void;
}

/** Which sheet and which columns are read: as guessed, until the user says otherwise. */
export function ColumnChoice({ preview, reading, onChange }: Props) {
  const { t } = useTranslation("batches");
  const format = useFormat();
  const { columns, sheets, guessed, problem, option, candidates } = preview;
  if (!columns.length && !sheets.length && !problem) return <Text size="sm">{t("columns.oneText")}</Text>;

  const none = { value: NO_COLUMN, label: t("columns.none") };
  const chosen = Object.fromEntries(ROLES.map((role) => [role, reading[`${role}_column`] ?? guessed[role] ?? ""]));
  const choose = (role: (typeof ROLES)[number], column: string) => {
    const others = Object.entries(reading).filter(
      ([name, held]) => name === "sheet" || held === NO_COLUMN || held !== column,
    );
    onChange({ ...Object.fromEntries(others), [`${role}_column`]: column || undefined });
  };

  return (
    <>
      {problem && (
        <Alert
          color="yellow"
          icon={<IconHelpCircle />}
          title={t(option === "sheet" ? "columns.whichSheet" : "columns.whichColumn")}
        >
          {t("columns.candidates", { names: format.list(candidates) })}
        </Alert>
      )}
      <SimpleGrid cols={{ base: 2, lg: sheets.length > 1 ? 5 : 4 }}>
        {sheets.length > 1 && (
          <NativeSelect
            label={t("columns.sheet")}
            data={[{ value: "", label: t(option === "sheet" ? "columns.choose" : "columns.automatic") }, ...sheets]}
            value={reading.sheet ?? ""}
            onChange={(event) => onChange({ sheet: event.currentTarget.value || undefined })}
          />
        )}
        {columns.length > 0 &&
          ROLES.map((role) => (
            <NativeSelect
              key={role}
              label={t(`columns.${role}`)}
              data={[
                { value: "", label: t(emptyChoice(role, Boolean(chosen[role]), Boolean(problem))) },
                ...(role !== "text" && chosen[role] ? [none] : []),
                ...columns,
              ]}
              value={chosen[role]}
              onChange={(event) => choose(role, event.currentTarget.value)}
              error={option === `${role}_column` && t("columns.needed")}
            />
          ))}
      </SimpleGrid>
      {columns.length > 0 && <PreviewTable columns={columns} rows={preview.rows} chosen={chosen} />}
    </>
  );
}

function emptyChoice(role: string, isSet: boolean, undecided: boolean) {
  if (role === "text" && !isSet) return "columns.choose";
  return isSet || undecided ? "columns.automatic" : "columns.none";
}
