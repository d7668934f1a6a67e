import { Alert, Button, Group, Text } from "@mantine/core";
import { IconHistory } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { Link, useNavigate } from "react-router";
import { useCan } from "../../api/session";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";
import { notifyError } from "../../lib/notify";
import { toDraft } from "./draft";
import { changedSections } from "./sections";
import { useSave } from "./useSave";

export function EarlierVersion({ shown, latest }: Record<"shown" | "latest", Schemas["CharterView"]>) {
  const { t } = useTranslation("charters");
  const format = useFormat();
  const navigate = useNavigate();
  const isAdmin = useCan("admin");
  const save = useSave(shown.name);
  const parts = changedSections(toDraft(shown.content), toDraft(latest.content)).map((part) => t(`sections.${part}`));

  const restore = () =>
    save.mutate(
      { content: shown.content, replaces: latest.number },
      { onSuccess: () => void navigate({ search: "" }), onError: notifyError },
    );

  return (
    <Alert color="blue" icon={<IconHistory />} role="note" title={t("versions.viewing", { number: shown.number })}>
      <Text size="sm">{parts.length ? t("versions.differs", { parts: format.list(parts) }) : t("versions.same")}</Text>
      <Group gap="xs" mt="sm">
        {isAdmin && parts.length > 0 && (
          <Button size="xs" onClick={restore} loading={save.isPending}>
            {t("versions.restore")}
          </Button>
        )}
        <Button size="xs" variant="default" component={Link} to={{ search: "" }}>
          {t("versions.toCurrent")}
        </Button>
      </Group>
    </Alert>
  );
}
