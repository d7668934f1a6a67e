import { Button, Group, Modal, Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Loaded, Loading } from "../../components/States";
import { useFormat } from "../../lib/format";
import { toDraft } from "./draft";
import { charterQuery } from "./queries";
import { changedSections } from "./sections";
import type { Base } from "./useCharterForm";
import { VersionLine } from "./VersionLine";

interface Props {
  name: string;
  base: Base;
  onClose: () => void;
  onKeepMine: (replaces: number) => void;
  onTakeTheirs: (theirs: Base) => void;
}

/** Somebody saved a version while this one was being edited. */
export function SaveConflict({ name, base, onClose, onKeepMine, onTakeTheirs }: Props) {
  const { t } = useTranslation("charters");
  const format = useFormat();
  const latest = useQuery(charterQuery(name));
  return (
    <Modal opened onClose={onClose} title={t("conflict.title")} size="lg">
      <Loaded query={latest}>
        {(theirs) => {
          if (theirs.number === base.number) return <Loading />;
          const draft = toDraft(theirs.content);
          const parts = changedSections(base.draft, draft).map((part) => t(`sections.${part}`));
          return (
            <Stack gap="sm">
              <Text size="sm" fw={600}>
                <VersionLine version={theirs} />
              </Text>
              {parts.length > 0 && <Text size="sm">{t("conflict.changed", { parts: format.list(parts) })}</Text>}
              <Text size="sm">{t("conflict.body")}</Text>
              <Group justify="flex-end" gap="xs" mt="xs">
                <Button variant="default" onClick={() => onTakeTheirs({ number: theirs.number, draft })}>
                  {t("conflict.takeTheirs")}
                </Button>
                <Button onClick={() => onKeepMine(theirs.number)}>{t("conflict.keepMine")}</Button>
              </Group>
            </Stack>
          );
        }}
      </Loaded>
    </Modal>
  );
}
