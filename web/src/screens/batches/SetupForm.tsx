import { Box, Button, Card, Group, Stack, Text, ThemeIcon, Title } from "@mantine/core";
import { IconFileSpreadsheet, IconPlayerPlay } from "@tabler/icons-react";
import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { api, multipart, unwrap } from "../../api/client";
import { ErrorState, Loaded } from "../../components/States";
import { useFormat } from "../../lib/format";
import { ColumnChoice } from "./ColumnChoice";
import { rememberDropped } from "./dropped";
import { DroppedColumns } from "./DroppedColumns";
import { JobChoice } from "./JobChoice";
import { featuresOf, OFFERS, type Setup } from "./setup";

interface Props {
  file: File;
  setup: Setup;
  onChange: (changes: Partial<Setup>) => void;
  /** The file is no longer needed. */
  onDone: () => void;
}

export function SetupForm({ file, setup, onChange, onDone }: Props) {
  const { t } = useTranslation("batches");
  const format = useFormat();
  const navigate = useNavigate();
  const preview = useQuery({
    queryKey: ["preview", setup.id, setup.reading],
    queryFn: () =>
      unwrap(api.POST("/v1/batches/preview", { body: { file, ...setup.reading }, bodySerializer: multipart })),
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
  const { columns = [], personal_columns: personal = [], guessed = {} } = preview.data ?? {};
  const features = featuresOf(setup);
  const droppable = columns.filter((column) => column !== guessed.text);
  const dropped = (setup.dropped ?? (features.includes("anonymize") ? personal : [])).filter((column) =>
    droppable.includes(column),
  );
  const ready = preview.isSuccess && !preview.isPlaceholderData && !preview.data.problem;

  const start = useMutation({
    mutationFn: () => {
      const options = JSON.stringify(setup.job === "translate" && setup.target ? { target: setup.target } : {});
      const charter = OFFERS[setup.job].charter ? setup.charter : undefined;
      return unwrap(
        api.POST("/v1/batches/upload", {
          params: { header: { "Idempotency-Key": setup.id } },
          body: { file, ...setup.reading, features, options, charter },
          bodySerializer: multipart,
        }),
      );
    },
    onSuccess: async (batch) => {
      if (setup.dropped) rememberDropped(batch.id, dropped);
      await navigate(`/batches/${batch.id}`, { replace: true });
      onDone();
    },
  });

  return (
    <Stack gap="lg">
      <Card py="sm">
        <Group gap="sm">
          <ThemeIcon variant="light" size={40}>
            <IconFileSpreadsheet size={22} stroke={1.6} />
          </ThemeIcon>
          <Box flex="1 1 10rem" miw={0}>
            <Text fw={600} truncate>
              {file.name}
            </Text>
            <Text size="xs" c="dimmed">
              {format.bytes(file.size)}
            </Text>
          </Box>
          <Button variant="default" size="xs" onClick={onDone}>
            {t("file.another")}
          </Button>
        </Group>
      </Card>
      <Step number={1} title={t("columns.heading")}>
        <Loaded query={preview}>
          {(shown) => (
            <ColumnChoice preview={shown} reading={setup.reading} onChange={(reading) => onChange({ reading })} />
          )}
        </Loaded>
        {preview.isError && Object.keys(setup.reading).length > 0 && (
          <Button variant="default" mr="auto" onClick={() => onChange({ reading: {} })}>
            {t("columns.reset")}
          </Button>
        )}
      </Step>
      <Step number={2} title={t("job.title")}>
        <JobChoice setup={setup} onChange={onChange} />
        {ready && (
          <DroppedColumns
            columns={droppable}
            personal={personal}
            value={dropped}
            onChange={(chosen) => onChange({ dropped: chosen })}
          />
        )}
      </Step>
      {start.error && <ErrorState error={start.error} />}
      <Group justify="flex-end">
        <Text size="sm" c="dimmed">
          {t(ready ? "new.background" : "new.notReady")}
        </Text>
        <Button
          size="md"
          leftSection={<IconPlayerPlay size={18} />}
          disabled={!ready}
          loading={start.isPending}
          onClick={() => start.mutate()}
        >
          {t("new.start")}
        </Button>
      </Group>
    </Stack>
  );
}

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }) {
  return (
    <Card component="section" aria-label={title}>
      <Stack>
        <Group gap="sm" wrap="nowrap">
          <ThemeIcon radius="xl" size={26} fz="sm" fw={650} aria-hidden>
            {number}
          </ThemeIcon>
          <Title order={2}>{title}</Title>
        </Group>
        {children}
      </Stack>
    </Card>
  );
}
