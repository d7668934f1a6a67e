import { Anchor, Card, SimpleGrid } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Schemas } from "../../api/types";
import { Figure } from "../../components/Figure";
import { useFormat } from "../../lib/format";

interface Props {
  figures: Schemas["Overview"];
  inQueue: (filters: Record<string, string>) => string;
}

export function Headlines({ figures, inQueue }: Props) {
  const { t } = useTranslation("overview");
  const { number, percent } = useFormat();
  const { total, waiting, accepted, rejected, overruled, overruled_share: share } = figures;
  const firm = figures.by_verdict
    .filter(({ verdict }) => verdict === "accept" || verdict === "reject")
    .reduce((sum, volume) => sum + volume.accepted + volume.rejected, 0);
  const link = (label: string, filters: Record<string, string>) => (
    <Anchor component={Link} to={inQueue(filters)} inherit fw={500}>
      {label}
    </Anchor>
  );
  const overruling = t("headlines.overruledOf", { count: firm, overruled: number(overruled) });
  return (
    <SimpleGrid cols={{ base: 2, md: 4 }} spacing={{ base: "sm", sm: "lg" }}>
      <Card>
        <Figure label={t("headlines.total")} value={number(total)}>
          {t("headlines.clean", { share: percent(figures.accept / total) })}
        </Figure>
      </Card>
      <Card>
        <Figure label={t("headlines.waiting")} value={number(waiting)}>
          {waiting ? link(t("headlines.openQueue"), {}) : t("headlines.upToDate")}
        </Figure>
      </Card>
      <Card>
        <Figure label={t("headlines.decided")} value={number(accepted + rejected)}>
          {t("headlines.accepted", { count: accepted })}, {t("headlines.rejected", { count: rejected })}
        </Figure>
      </Card>
      <Card>
        <Figure label={t("headlines.overruled")} value={share === null ? "–" : percent(share)}>
          {overruled
            ? link(overruling, { state: "decided", outcome: "overruled" })
            : firm
              ? overruling
              : t("headlines.tooEarly")}
        </Figure>
      </Card>
    </SimpleGrid>
  );
}
