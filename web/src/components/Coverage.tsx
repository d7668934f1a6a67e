import { Alert, Stack, Text } from "@mantine/core";
import { IconAlertCircle, IconAlertTriangle, IconInfoCircle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Result } from "../api/types";
import { useFormat } from "../lib/format";

const LOOKS = {
  success: { color: "gray", icon: <IconInfoCircle /> },
  partial: { color: "yellow", icon: <IconAlertTriangle /> },
  failed: { color: "red", icon: <IconAlertCircle /> },
};

/** Says what a result did not check, and why. Shows nothing for a complete one. */
export function Coverage({ result }: { result: Pick<Result, "status" | "not_checked" | "warnings" | "errors"> }) {
  const { t } = useTranslation();
  const format = useFormat();
  const { status, not_checked: skipped } = result;
  const notes = [...new Set([...result.errors, ...result.warnings])];
  if (status === "success" && !skipped.length && !notes.length) return null;

  const labels: Record<string, string> = t("checks", { returnObjects: true });
  const checks = skipped.map((check) => {
    const [, part, name] = /^(page|column) (.+)$/s.exec(check) ?? [];
    if (part === "page" || part === "column") return t(`coverage.${part}`, { name });
    return labels[check.replaceAll(" ", "_")] ?? check.replaceAll("_", " ");
  });
  return (
    <Alert
      {...LOOKS[status]}
      role={status === "success" ? "note" : "alert"}
      title={status !== "success" && t(`coverage.${status}`)}
      p="sm"
    >
      <Stack gap={4} style={{ overflowWrap: "anywhere" }}>
        {checks.length > 0 && status !== "failed" && (
          <Text size="sm" fw={550}>
            {t("coverage.notChecked", { checks: format.list(checks) })}
          </Text>
        )}
        {notes.map((note) => (
          <Text key={note} size="sm" lang="en">
            {note}
          </Text>
        ))}
      </Stack>
    </Alert>
  );
}
