import { Button, Group, Menu } from "@mantine/core";
import { IconChevronDown, IconDownload } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { download, saveFile } from "../../../api/download";
import type { AnyResult } from "../../../api/types";
import { CopyButton } from "../../../components/CopyButton";
import { notifyError } from "../../../lib/notify";
import { productOf } from "./product";

interface Props {
  result: AnyResult;
  /** Reports are written by the server, so only a stored run has them. */
  runId: string | null;
  fileName?: string;
}

export function Exports({ result, runId, fileName }: Props) {
  const { t } = useTranslation("review");
  if (result.status === "failed") return null;
  const masks = "anonymized_text" in result;
  const kind = masks ? "masked" : "translated" in result ? "translated" : "risks" in result ? "risks" : "text";
  const text = "risks" in result ? risksAsText(result) : kind === "text" ? result.text : productOf(result);
  const reports = [
    "html",
    ...(kind === "risks" ? (["xlsx", "csv"] as const) : []),
    ...(kind === "text" && /\.docx$/i.test(fileName ?? "") ? (["docx"] as const) : []),
  ] as const;
  const save = (content: string, suffix: string) => saveFile(new Blob([content]), `evenhand.${suffix}`);
  const picture = masks && result.image_base64;

  return (
    <Group gap={6}>
      {text && <CopyButton value={text} label={t(`exports.copy.${kind}`)} />}
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button
            variant="default"
            size="xs"
            leftSection={<IconDownload size={15} />}
            rightSection={<IconChevronDown size={14} />}
          >
            {t("exports.download")}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {text && <Menu.Item onClick={() => save(text, "txt")}>{t(`exports.txt.${kind}`)}</Menu.Item>}
          {picture && (
            <Menu.Item component="a" href={picture} download="evenhand">
              {t("exports.picture")}
            </Menu.Item>
          )}
          {reports.map((format) => (
            <Menu.Item
              key={format}
              disabled={!runId}
              onClick={() => void download(`/v1/runs/${runId}/file`, { format }).catch(notifyError)}
            >
              {t(`exports.${format}`)}
            </Menu.Item>
          ))}
          <Menu.Item onClick={() => save(JSON.stringify(result, null, 2), "json")}>
            {t(masks ? "exports.jsonUnmasked" : "exports.json")}
          </Menu.Item>
          {!runId && <Menu.Label maw={260}>{t("exports.needsRun")}</Menu.Label>}
        </Menu.Dropdown>
      </Menu>
    </Group>
  );
}

function risksAsText({
  eu_ai_act: act,
  risks,
  rmf_recommendations: actions,
}: Extract<AnyResult, { risks: unknown }>): string {
  const entries = risks.map((risk) => [
    `${risk.rank + 1}. ${risk.risk_name}`,
    risk.description,
    risk.severity_reason,
    ...(actions[risk.id] ?? []).map((step) => `- ${step.tailored ?? step.action} (NIST ${step.nist_id})`),
  ]);
  return [[act.basis, act.reason], ...entries, [act.notice]]
    .map((lines) => lines.filter(Boolean).join("\n"))
    .join("\n\n");
}
