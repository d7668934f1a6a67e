import { useTranslation } from "react-i18next";
import { useTypeLabel } from "../../lib/labels";
import type { Entry } from "./queries";

/** Says in a few words what an entry of the log did. */
export function useDeed(): (entry: Entry) => string {
  const { t } = useTranslation("queue");
  const typeLabel = useTypeLabel();

  function ruling({ decision, grounds }: Entry) {
    const said = t(`deeds.${decision ?? "reopen"}`);
    return grounds.length ? `${said} (${grounds.map(typeLabel).join(", ")})` : said;
  }

  return (entry) => {
    const { changes, category } = entry;
    const ruled = changes.includes("decision") || changes.includes("grounds");
    const parts = [
      ruled && ruling(entry),
      changes.includes("category") && (category ? t("deeds.category", { category }) : t("deeds.engineCategory")),
      changes.includes("masks") && t(entry.masks ? "deeds.masks" : "deeds.engineMasks"),
      changes.includes("statement") && !ruled && t("deeds.statement"),
    ];
    const said = parts.filter(Boolean).join(" · ") || t("deeds.confirmed");
    return entry.undoes ? t("deeds.undo", { result: said }) : said;
  };
}
