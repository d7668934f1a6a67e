import { Text, Title } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";
import classes from "./Risks.module.css";

const LEVELS = ["high", "medium", "low"] as const;

/** A bar for each domain, in parts that say their own severity and count. */
export function RiskChart({ risks }: { risks: Schemas["Risk"][] }) {
  const { t } = useTranslation("review");
  if (!risks.length) return null;
  const domains = [...new Set(risks.map(({ domain }) => domain))]
    .map((name) => ({ name, own: risks.filter(({ domain }) => domain === name) }))
    .sort((a, b) => b.own.length - a.own.length);
  const most = domains[0]!.own.length;
  return (
    <figure className={classes.chart} aria-label={t("risk.chart")}>
      <Title order={3} fz="sm">
        {t("risk.chart")}
      </Title>
      {domains.map(({ name, own }) => (
        <div key={name}>
          <Text size="xs" c="dimmed" mb={3}>
            {name}
          </Text>
          <div className={classes.bar}>
            {LEVELS.map((level) => {
              const count = own.filter(({ severity }) => severity.toLowerCase() === level).length;
              return count === 0 ? null : (
                <span key={level} data-severity={level} style={{ width: `${(100 * count) / most}%` }}>
                  {t(`risk.levels.${level}`, { count })}
                </span>
              );
            })}
          </div>
        </div>
      ))}
    </figure>
  );
}
