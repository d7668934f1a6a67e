import { Center, Pagination } from "@mantine/core";
import { useTranslation } from "react-i18next";

interface Props {
  /** From 1. */
  page: number;
  pageSize: number;
  total: number;
  onChange: (page: number) => void;
}

export function Pages({ page, pageSize, total, onChange }: Props) {
  const { t } = useTranslation();
  if (total <= pageSize && page === 1) return null;
  return (
    <Center component="nav" aria-label={t("pages.label")} mt="md">
      <Pagination
        size="sm"
        value={page}
        total={Math.max(page, Math.ceil(total / pageSize))}
        onChange={onChange}
        getItemProps={(number) => ({ "aria-label": t("pages.page", { page: number }) })}
        getControlProps={(control) => ({ "aria-label": t(control === "next" ? "pages.next" : "pages.previous") })}
      />
    </Center>
  );
}
