import { Alert, Button, Text } from "@mantine/core";
import { IconAlertTriangle, IconEyeOff } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { KeyHint } from "../Key";
import { MaskedText } from "../masking/MaskedText";
import type { Item } from "../queries";
import { KEYS } from "../shortcuts";
import { Part } from "./Part";

export function Published({ item: { masking, result, language }, onMend }: { item: Item; onMend?: () => unknown }) {
  const { t } = useTranslation("queue");
  const untouched = masking?.text === result.text && masking.title === result.title;
  const mend = (
    <Button
      variant="default"
      size="xs"
      leftSection={<IconEyeOff size={15} />}
      rightSection={<KeyHint of="masks" />}
      aria-keyshortcuts={KEYS.masks}
      onClick={onMend}
    >
      {t("masks.title")}
    </Button>
  );
  return (
    <Part title={t("masks.published")} actions={mend}>
      {masking && !masking.complete && (
        <Alert color="yellow" icon={<IconAlertTriangle />} p="sm" role="note">
          {t("masks.incomplete")}
        </Alert>
      )}
      {!masking || untouched ? (
        <Text size="sm" c="dimmed">
          {t(masking ? "masks.untouched" : "masks.notAsked")}
        </Text>
      ) : (
        masking.text !== null && <MaskedText title={masking.title ?? ""} text={masking.text} language={language} />
      )}
    </Part>
  );
}
