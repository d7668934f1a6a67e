import { useTranslation } from "react-i18next";
import type { Schemas } from "../../api/types";
import { useFormat } from "../../lib/format";

export function VersionLine({ version }: { version: Schemas["CharterSummary"] }) {
  const { t } = useTranslation("charters");
  const date = useFormat().dateTime(version.created_at);
  const { number, author } = version;
  return author ? t("versions.line", { number, date, author }) : t("versions.lineFromServer", { number, date });
}
