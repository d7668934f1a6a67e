import { Box, Button, Group, Modal, NativeSelect, Radio, Stack, Text } from "@mantine/core";
import { IconDownload } from "@tabler/icons-react";
import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { download } from "../../api/download";
import { useCan } from "../../api/session";
import { ErrorState, Loaded } from "../../components/States";
import classes from "./Batches.module.css";
import { BatchFilter } from "./BatchFilter";
import { droppedColumns, rememberDropped } from "./dropped";
import { DroppedColumns } from "./DroppedColumns";
import { exportRequest, FORMATS, offeredExports, type Export, type Format } from "./exports";
import { batchQuery, type Batch } from "./queries";

interface Props {
  /** Without it, the user chooses a batch, or all. */
  batchId: string | undefined;
  preferred?: Export;
  opened: boolean;
  onClose: () => void;
}

export function ExportDialog({ batchId, preferred, opened, onClose }: Props) {
  const { t } = useTranslation("batches");
  const [chosen, setChosen] = useState<string>();
  const id = batchId ?? chosen;
  const batch = useQuery({ ...batchQuery(id ?? ""), enabled: opened && Boolean(id) });
  return (
    <Modal opened={opened} onClose={onClose} title={t("export.title")} size="lg">
      <Stack>
        {!batchId && <BatchFilter label={t("filter.label")} value={chosen} onChange={setChosen} />}
        {id ? (
          <Loaded query={batch}>
            {(loaded) => <ExportForm key={id} batch={loaded} preferred={preferred} onDone={onClose} />}
          </Loaded>
        ) : (
          <ExportForm preferred={preferred} onDone={onClose} />
        )}
      </Stack>
    </Modal>
  );
}

function ExportForm({ batch, preferred, onDone }: { batch?: Batch; preferred?: Export; onDone: () => void }) {
  const { t } = useTranslation(["batches", "common"]);
  const offered = offeredExports(batch, useCan("moderator"));
  const [wantedKind, setKind] = useState(preferred);
  const [wantedFormat, setFormat] = useState<Format>();
  const [dropped, setDropped] = useState(batch ? droppedColumns(batch) : []);
  const available = offered.filter(({ obstacle }) => !obstacle).map(({ kind }) => kind);
  const kind = wantedKind ?? available[0];
  const formats: readonly Format[] = kind ? FORMATS[kind] : [];
  const format = formats.find((each) => each === wantedFormat) ?? formats[0];
  const save = useMutation({
    mutationFn: () => download(...exportRequest(kind!, format!, batch, dropped)),
    onSuccess: onDone,
  });

  function drop(columns: string[]) {
    setDropped(columns);
    rememberDropped(batch!.id, columns);
  }

  return (
    <>
      <Stack gap="xs" role="radiogroup" aria-label={t("export.what")}>
        {offered.map(({ kind: each, obstacle }) => (
          <Group key={each} component="label" className={classes.choice} wrap="nowrap" align="flex-start" gap="sm">
            <Radio name="export" checked={each === kind} disabled={Boolean(obstacle)} onChange={() => setKind(each)} />
            <Box>
              <Text size="sm" fw={600} c={obstacle && "dimmed"}>
                {t(`export.${each}`)}
              </Text>
              <Text size="xs" c="dimmed">
                {t(obstacle ? `export.${obstacle}` : `export.${each}Help`)}
              </Text>
            </Box>
          </Group>
        ))}
      </Stack>
      {kind && (
        <NativeSelect
          label={t("export.format")}
          data={formats.map((value) => ({ value, label: t(`export.formats.${value}`) }))}
          value={format}
          onChange={(event) => setFormat(event.currentTarget.value as Format)}
        />
      )}
      {batch && kind === "reviewed" && (
        <DroppedColumns columns={batch.columns} personal={batch.personal_columns} value={dropped} onChange={drop} />
      )}
      {save.error && <ErrorState error={save.error} />}
      <Group justify="flex-end" gap="xs">
        <Button variant="default" onClick={onDone}>
          {t("common:cancel")}
        </Button>
        <Button
          leftSection={<IconDownload size={17} />}
          disabled={!kind}
          loading={save.isPending}
          onClick={() => save.mutate()}
        >
          {t("export.download")}
        </Button>
      </Group>
    </>
  );
}
