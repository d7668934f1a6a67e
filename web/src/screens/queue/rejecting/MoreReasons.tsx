import { Button, Checkbox, NativeSelect, Textarea } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconChevronDown, IconChevronRight } from "@tabler/icons-react";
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
  const [unfolded, fold] = useDisclosure();
  return (
    <>
      <Button
        variant="subtle"
        size="compact-sm"
        mr="auto"
        ml={-8}
        leftSection={unfolded ? <IconChevronDown size={16} /> : <IconChevronRight size={16} />}
        aria-expanded={unfolded}
        onClick={fold.toggle}
      >
        {t("reject.more")}
      </Button>
      {unfolded && (
        <>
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
        </>
      )}
    </>
  );
}
