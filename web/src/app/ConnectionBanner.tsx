import { Affix, Alert } from "@mantine/core";
import { IconPlugConnectedX } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { useConnected } from "../api/connection";

export function ConnectionBanner() {
  const { t } = useTranslation();
  if (useConnected()) return null;
  return (
    <Affix position={{ bottom: 16, left: 16, right: 16 }} style={{ pointerEvents: "none" }}>
      <Alert
        variant="filled"
        color="orange"
        icon={<IconPlugConnectedX />}
        title={t("connection.lost")}
        maw={480}
        mx="auto"
      >
        {t("connection.kept")}
      </Alert>
    </Affix>
  );
}
