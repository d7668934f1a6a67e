import { Box, Group, Text, ThemeIcon } from "@mantine/core";
import {
  IconAlertTriangle,
  IconBan,
  IconCheck,
  IconEye,
  IconFlag,
  IconQuestionMark,
  IconX,
  type Icon,
} from "@tabler/icons-react";
import type { TFunction } from "i18next";
import { useTranslation } from "react-i18next";
import type { AnyResult } from "../../../api/types";
import { useFormat } from "../../../lib/format";

type Look = [color: string, icon: Icon];

const GOOD: Look = ["green", IconCheck];
const UNSURE: Look = ["gray", IconQuestionMark];
const FLAGGED: Look = ["yellow", IconFlag];
const VERDICTS: Record<string, Look> = { accept: GOOD, review: ["yellow", IconEye], reject: ["red", IconX] };
const TIERS: Record<string, Look> = {
  prohibited: ["red", IconBan],
  high: ["orange", IconAlertTriangle],
  limited: ["yellow", IconEye],
  minimal: GOOD,
  unclear: UNSURE,
};

/** The result in a line. */
export function Headline({ result }: { result: AnyResult }) {
  const { t } = useTranslation("review");
  const { languageName } = useFormat();
  const [[color, Picture], title, detail] = summarise(result, t, languageName);
  return (
    <Group gap="sm" wrap="nowrap" mih={44}>
      <ThemeIcon variant="light" color={color} size={40} radius="xl">
        <Picture size={21} />
      </ThemeIcon>
      <Box>
        <Text fw={650} lh={1.35}>
          {title}
        </Text>
        {detail && (
          <Text size="sm" c="dimmed" lh={1.35}>
            {detail}
          </Text>
        )}
      </Box>
    </Group>
  );
}

function summarise(result: AnyResult, t: TFunction<"review">, name: (code: string) => string): [Look, string, string?] {
  const count = result.findings.length;
  if (result.status === "failed") return [["red", IconX], t("headline.failed")];
  if ("verdict" in result) return [VERDICTS[result.verdict]!, t(`headline.verdict.${result.verdict}`)];
  if ("risks" in result) {
    const { tier, basis } = result.eu_ai_act;
    return [TIERS[tier]!, t(`headline.tier.${tier}`), [t("headline.act"), basis].filter(Boolean).join(" · ")];
  }
  if ("translated" in result) {
    const { translated, source_language: from, target_language: to } = result;
    if (translated === null) return [UNSURE, t("headline.untranslated")];
    const direction = from && to ? `${name(from)} → ${name(to)}` : undefined;
    return result.not_checked.length
      ? [FLAGGED, t("headline.partlyTranslated"), direction]
      : [GOOD, t("headline.translated"), direction];
  }
  if ("category" in result) return [result.category ? GOOD : UNSURE, t("headline.classified")];
  const kind = "anonymized_text" in result ? "personal" : "corrected" in result ? "wording" : "bias";
  if (count) return [FLAGGED, t(`headline.${kind}`, { count })];
  // Not checked is not clean.
  if (result.not_checked.length || result.status === "partial") return [UNSURE, t("headline.incomplete")];
  return [GOOD, t(`headline.no.${kind}`), t("headline.fallible")];
}
