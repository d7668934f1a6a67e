import { Button, Group, Stack, Text } from "@mantine/core";
import { useDebouncedValue } from "@mantine/hooks";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "../../../api/client";
import type { Schemas } from "../../../api/types";
import { CopyButton } from "../../../components/CopyButton";
import { ErrorState } from "../../../components/States";
import type { Item } from "../queries";
import { StatementField } from "./StatementField";

const PAUSE_MS = 250;

interface Props {
  item: Item;
  /** Absent until there is a ground. */
  reasons: Schemas["Reasons"] | undefined;
  edited: string | undefined;
  /** Absent when several are rejected, as each gets a statement of its own. */
  onEdit: ((edited: string | undefined) => void) | undefined;
}

/** The statement that these reasons give. It follows them until the moderator edits it. */
export function DraftedStatement({ item, reasons, edited, onEdit }: Props) {
  const { t } = useTranslation("queue");
  const [settled] = useDebouncedValue(reasons && JSON.stringify(reasons), PAUSE_MS);
  const draft = useQuery({
    queryKey: ["statement", item.id, item.revision, settled],
    queryFn: () => {
      const body = JSON.parse(settled!) as Schemas["Reasons"];
      return unwrap(api.POST("/v1/queue/{run_id}/statement", { params: { path: { run_id: item.id } }, body }));
    },
    enabled: Boolean(settled),
    placeholderData: keepPreviousData,
  });
  const statement = edited ?? (reasons && draft.data?.statement) ?? "";
  return (
    <Stack gap="xs">
      <StatementField
        description={t(onEdit ? "statement.help" : "statement.sample")}
        placeholder={t(reasons ? "statement.drafting" : "statement.needsGround")}
        lang={draft.data?.language}
        value={statement}
        readOnly={!onEdit || (edited === undefined && !statement)}
        onChange={(event) => onEdit?.(event.currentTarget.value)}
      />
      {draft.error && <ErrorState error={draft.error} onRetry={draft.refetch} />}
      {onEdit && (statement || edited !== undefined) && (
        <Group gap="xs">
          <CopyButton value={statement} />
          {edited !== undefined && (
            <Button variant="subtle" size="xs" onClick={() => onEdit(undefined)}>
              {t("statement.redraft")}
            </Button>
          )}
        </Group>
      )}
      <Text size="xs" c="dimmed">
        {edited !== undefined ? t("statement.detached") : draft.data?.has_contact === false && t("statement.noContact")}
      </Text>
    </Stack>
  );
}
