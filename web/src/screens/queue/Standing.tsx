import { Badge } from "@mantine/core";
import { IconAlertCircle, IconCheck, IconX } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { VERDICT_COLORS, VerdictBadge } from "../../components/Badges";
import type { Item } from "./queries";

export function useVerdictLabel(): (verdict: Item["verdict"]) => string {
  const { t } = useTranslation(["queue", "common"]);
  return (verdict) => (verdict === "failed" ? t("unchecked") : t(`common:verdict.${verdict}`));
}

/** The engine's advice, which is pale. */
export function EngineBadge({ verdict }: { verdict: Item["verdict"] }) {
  const { t } = useTranslation("queue");
  if (verdict !== "failed") return <VerdictBadge verdict={verdict} />;
  return (
    <Badge color="gray" leftSection={<IconAlertCircle size={13} />} miw="fit-content">
      {t("unchecked")}
    </Badge>
  );
}

/** A moderator's decision, which is solid. */
export function DecisionBadge({ decision }: { decision: "accept" | "reject" }) {
  const { t } = useTranslation("queue");
  const Picture = decision === "accept" ? IconCheck : IconX;
  return (
    <Badge variant="filled" color={VERDICT_COLORS[decision]} leftSection={<Picture size={13} />} miw="fit-content">
      {t(`decided.${decision}`)}
    </Badge>
  );
}
