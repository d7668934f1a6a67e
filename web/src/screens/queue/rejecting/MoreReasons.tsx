import { Checkbox, NativeSelect, Stack, Text, Textarea } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";

type Reasons = Schemas["Reasons"];

interface Props {
  reasons: Reasons;
  longest: number;
  onChange: (changes: Reasons) => void;
}

/** What a statement of reasons needs only now and then. */
export function MoreReasons({ reasons, longest, onChange }: Props) {
  const { t } = useTranslation("queue");
  return (
    <details>
      <Text component="summary" size="sm" fw={500} c="var(--mantine-color-anchor)" style={{ cursor: "pointer" }}>
        {t("reject.more")}
      </Text>
      <Stack mt="sm">
        <Checkbox
          label={t("reject.afterNotice")}
          checked={reasons.after_notice ?? false}
          onChange={(event) => onChange({ after_notice: event.currentTarget.checked })}
        />
        <Textarea
          label={t("reject.legalGround")}
          description={t("reject.legalGroundHelp")}
          value={reasons.legal_ground ?? ""}
          onChange={(event) => onChange({ legal_ground: event.currentTarget.value })}
          maxLength={longest}
          autosize
        />
        <NativeSelect
          label={t("reject.language")}
          data={(["", "en", "fr"] as const).map((value) => ({
            value,
            label: t(`reject.languages.${value || "authors"}`),
          }))}
          value={reasons.language ?? ""}
          onChange={(event) => onChange({ language: (event.currentTarget.value || null) as Reasons["language"] })}
        />
      </Stack>
    </details>
  );
}
