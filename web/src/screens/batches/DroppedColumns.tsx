import { Alert, Checkbox, Group, Stack } from "@mantine/core";
import { IconAlertTriangle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";

interface Props {
  columns: string[];
  personal: string[];
  value: string[];
  onChange: (dropped: string[]) => void;
}

export function DroppedColumns({ columns, personal, value, onChange }: Props) {
  const { t } = useTranslation("batches");
  const format = useFormat();
  const exposed = personal.filter((column) => columns.includes(column) && !value.includes(column));
  if (!columns.length) return null;
  return (
    <Stack gap="xs">
      <Checkbox.Group label={t("drop.label")} description={t("drop.help")} value={value} onChange={onChange}>
        <Group mt="xs" gap="xs" style={{ columnGap: 20, overflowWrap: "anywhere" }}>
          {columns.map((column) => (
            <Checkbox key={column} value={column} label={column} />
          ))}
        </Group>
      </Checkbox.Group>
      {exposed.length > 0 && (
        <Alert color="yellow" icon={<IconAlertTriangle />} p="xs" role="status">
          {t("drop.exposed", { count: exposed.length, columns: format.list(exposed) })}
        </Alert>
      )}
    </Stack>
  );
}
