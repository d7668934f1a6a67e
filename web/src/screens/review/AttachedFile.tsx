import { Button, CloseButton, Group, Text } from "@mantine/core";
import { IconFileText, IconPhoto } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Result } from "../../api/types";
import { useFormat } from "../../lib/format";
import type { Attachment } from "./draft";
import { dispatch } from "./store";

export function AttachedFile({ attachment: { file, picture }, result }: { attachment: Attachment; result?: Result }) {
  const { t } = useTranslation("review");
  const format = useFormat();
  const Picture = picture ? IconPhoto : IconFileText;
  return (
    <Group gap="xs" px="lg" py={6} wrap="nowrap" bg="var(--page-background)">
      <Picture size={18} stroke={1.7} style={{ flex: "none" }} />
      <Text size="sm" fw={500} truncate>
        {file.name}
      </Text>
      <Text size="xs" c="dimmed" flex="1 0 auto">
        {format.bytes(file.size)}
      </Text>
      {picture && result?.text && (
        <Button
          variant="subtle"
          size="compact-xs"
          flex="none"
          onClick={() => dispatch({ type: "replaced", text: result.text })}
        >
          {t("input.editWords")}
        </Button>
      )}
      <CloseButton aria-label={t("input.detach")} onClick={() => dispatch({ type: "attached", attachment: null })} />
    </Group>
  );
}
