import { Badge, Progress } from "@mantine/core";
import { IconCheck, IconClock, IconPlayerStop, IconProgress } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Batch } from "./queries";

const LOOKS = {
  pending: { color: "gray", Picture: IconClock },
  running: { color: "blue", Picture: IconProgress },
  completed: { color: "green", Picture: IconCheck },
  cancelled: { color: "gray", Picture: IconPlayerStop },
};

export function BatchStatus({ batch: { status } }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  const { color, Picture } = LOOKS[status];
  return (
    <Badge color={color} leftSection={<Picture size={13} />} miw="fit-content">
      {t(`status.${status}`)}
    </Badge>
  );
}

export function BatchProgress({ batch: { completed, total } }: { batch: Batch }) {
  const { t } = useTranslation("batches");
  return <Progress value={total ? Math.floor((100 * completed) / total) : 100} aria-label={t("batch.progress")} />;
}
