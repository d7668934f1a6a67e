import { Badge } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Run } from "../../api/types";
import { VerdictBadge } from "../../components/Badges";

const COLORS = { pending: "blue", failed: "red", cancelled: "gray", partial: "yellow" };

/** How a run ended, in a word or two. */
export function RunBadge({ run: { status, result } }: { run: Run }) {
  const { t } = useTranslation("runs");
  const badge = (color: string, label: string) => (
    <Badge color={color} miw="fit-content">
      {label}
    </Badge>
  );
  if (status !== "success") return badge(COLORS[status], t(`status.${status}`));
  if (!result) return null;
  if ("verdict" in result) return <VerdictBadge verdict={result.verdict} />;
  if ("risks" in result) return badge("gray", t("outcome.risks", { count: result.risks.length }));
  if (result.findings.length) return badge("yellow", t("outcome.findings", { count: result.findings.length }));
  if (result.not_checked.length) return badge("gray", t("outcome.incomplete"));
  return badge("green", t("translated" in result || "category" in result ? "outcome.done" : "outcome.clean"));
}
