import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";
import { labelOf } from "../../lib/labels";
import type { Batch } from "./queries";

/** A batch's job, size and date. */
export function BatchLine({ batch }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  const date = useFormat().dateTime(batch.created_at);
  const jobs = batch.features.map((feature) => labelOf(t("jobs", { returnObjects: true }), feature));
  return [jobs.join(" + "), t("rows", { count: batch.total }), date].join(" · ");
}
