import { useTranslation } from "react-i18next";

/** The label that `labels` has for a name from the server, or else the name itself, made readable. */
export function labelOf(labels: Record<string, string>, name: string): string {
  const readable = name.replaceAll("_", " ");
  return Object.hasOwn(labels, name) ? labels[name]! : readable.charAt(0).toUpperCase() + readable.slice(1);
}

/** Names a finding's type, a charter's own ground too. */
export function useTypeLabel(): (type: string) => string {
  const labels = useTranslation().t("types", { returnObjects: true });
  return (type) => labelOf(labels, type);
}
