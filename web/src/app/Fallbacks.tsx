import { Button } from "@mantine/core";
import { IconAlertTriangle, IconLock, IconMapOff } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { Link, Outlet } from "react-router";
import { useCan } from "../api/session";
import type { Role } from "../api/types";
import { Empty } from "../components/States";

export function NotFound() {
  const { t } = useTranslation();
  const home = (
    <Button component={Link} to="/">
      {t("notFound.home")}
    </Button>
  );
  return <Empty icon={IconMapOff} title={t("notFound.title")} action={home} />;
}

export function Crashed() {
  const { t } = useTranslation();
  const reload = <Button onClick={() => location.reload()}>{t("crashed.reload")}</Button>;
  return <Empty icon={IconAlertTriangle} title={t("crashed.title")} description={t("crashed.body")} action={reload} />;
}

export function RequireRole({ needed }: { needed: Role }) {
  const { t } = useTranslation();
  if (useCan(needed)) return <Outlet />;
  return (
    <Empty
      icon={IconLock}
      title={t("forbidden.title")}
      description={t("forbidden.body", { role: t(`roles.${needed}`) })}
    />
  );
}
