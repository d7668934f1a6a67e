import { Badge, VisuallyHidden } from "@mantine/core";
import { IconAlertOctagon, IconAlertTriangle, IconCheck, IconEye, IconInfoCircle, IconX } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Severity, Verdict } from "../api/types";
import { useTypeLabel } from "../lib/labels";

export const SEVERITY_COLORS = { low: "blue", medium: "yellow", high: "red" } as const;
export const VERDICT_COLORS = { accept: "green", review: "yellow", reject: "red" } as const;
const SEVERITY_ICONS = { low: IconInfoCircle, medium: IconAlertTriangle, high: IconAlertOctagon };
const VERDICT_ICONS = { accept: IconCheck, review: IconEye, reject: IconX };

export function TypeBadge({ type }: { type: string }) {
  return <Badge color="gray">{useTypeLabel()(type)}</Badge>;
}

export function SeverityBadge({ severity }: { severity: Severity }) {
  const { t } = useTranslation();
  const Picture = SEVERITY_ICONS[severity];
  return (
    <Badge color={SEVERITY_COLORS[severity]} leftSection={<Picture size={13} />} miw="fit-content">
      <VisuallyHidden>{t("severity.label")}</VisuallyHidden>
      {t(`severity.${severity}`)}
    </Badge>
  );
}

/** What the engine advises. */
export function VerdictBadge({ verdict }: { verdict: Verdict }) {
  const { t } = useTranslation();
  const Picture = VERDICT_ICONS[verdict];
  return (
    <Badge color={VERDICT_COLORS[verdict]} leftSection={<Picture size={13} />} miw="fit-content">
      {t(`verdict.${verdict}`)}
    </Badge>
  );
}
