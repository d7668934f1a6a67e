import { Box, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { Link } from "react-router";
import type { Run } from "../../api/types";
import { useFormat } from "../../lib/format";
import { labelOf } from "../../lib/labels";
import { RunBadge } from "./RunBadge";
import classes from "./RunList.module.css";

const EXCERPT = 200;

export function RunList({ runs }: { runs: Run[] }) {
  const { t } = useTranslation("runs");
  const format = useFormat();
  return (
    <ul className={classes.runs} aria-label={t("list.title")}>
      {runs.map((run) => (
        <li key={run.id}>
          <Link to={`/runs/${run.id}`} className={classes.run}>
            <Box miw={0}>
              <Text size="sm" fw={500} truncate>
                {run.result?.title || run.result?.text.slice(0, EXCERPT) || t("list.noText")}
              </Text>
              <Text size="xs" c="dimmed">
                {labelOf(t("features", { returnObjects: true }), run.feature)}
                {run.result?.image_width && ` · ${t("list.picture")}`} · {format.dateTime(run.created_at)}
              </Text>
            </Box>
            <RunBadge run={run} />
          </Link>
        </li>
      ))}
    </ul>
  );
}
