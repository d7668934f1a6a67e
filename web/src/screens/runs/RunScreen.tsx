import { Card } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useTranslation } from "react-i18next";
import { useParams } from "react-router";
import { PageHeader } from "../../components/PageHeader";
import { Loaded } from "../../components/States";
import { useFormat } from "../../lib/format";
import { labelOf } from "../../lib/labels";
import classes from "../review/result/Layout.module.css";
import { runQuery } from "./queries";
import { RunActions } from "./RunActions";
import { RunReport } from "./RunReport";
import { Timeline } from "./Timeline";
import { useRunEvents } from "./useRunEvents";

export function RunScreen() {
  const { t } = useTranslation("runs");
  const format = useFormat();
  const id = useParams().id!;
  const query = useQuery(runQuery(id));
  const timeline = useRunEvents(id);
  const { data: run, refetch } = query;
  const outdated = timeline.over && run?.status === "pending";
  useEffect(() => void (outdated && refetch()), [outdated, refetch]);

  const steps = (
    <Card className={classes.timeline}>
      <Timeline {...timeline} />
    </Card>
  );
  return (
    <>
      <PageHeader
        back={
          run?.batch_id
            ? { to: `/batches/${run.batch_id}`, label: t("run.batch") }
            : { to: "/runs", label: t("list.title") }
        }
        title={run ? labelOf(t("features", { returnObjects: true }), run.feature) : t("run.title")}
        description={run && format.dateTime(run.created_at)}
        actions={run && <RunActions run={run} />}
      />
      <Loaded query={query}>
        {({ result }) =>
          result ? (
            <RunReport result={result} runId={id}>
              {steps}
            </RunReport>
          ) : (
            steps
          )
        }
      </Loaded>
    </>
  );
}
