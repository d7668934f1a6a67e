import { Badge, Group, Loader, Text, Title } from "@mantine/core";
import { IconCheck, IconX } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { describeError } from "../../api/errors";
import { useFormat } from "../../lib/format";
import { PhaseRow } from "./PhaseRow";
import { phasesOf, workflowOf } from "./steps";
import classes from "./Timeline.module.css";
import type { RunEvents } from "./useRunEvents";

export function Timeline({ events, over, reconnecting, error }: RunEvents) {
  const { t } = useTranslation("runs");
  const format = useFormat();
  const phases = phasesOf(events);
  const [first, last] = [events[0], events.at(-1)];
  const totalMs = first && last ? Math.max(0, 1000 * (last.timestamp - first.timestamp)) : 0;
  const failed = Boolean(error) || last?.event === "analysis_error";
  const cancelled = last?.context.error_type === "Cancelled";
  const going = reconnecting ? "reconnecting" : first ? "running" : "waiting";
  const state = cancelled ? "cancelled" : failed ? "failed" : over ? "done" : going;
  const workflow = workflowOf(events);

  return (
    <section aria-label={t("timeline.title")}>
      <Group justify="space-between" gap="xs">
        <Title order={2}>{t("timeline.title")}</Title>
        <Badge
          color={failed ? "red" : over ? "green" : "gray"}
          leftSection={
            failed ? <IconX size={13} /> : over ? <IconCheck size={13} /> : <Loader size={11} color="currentColor" />
          }
        >
          {t(`timeline.${state}`, { duration: format.duration(totalMs) })}
        </Badge>
      </Group>
      <Text size="xs" c="dimmed" mt={2}>
        {workflow ? t("timeline.workflow", { workflow }) : t("timeline.intro")}
      </Text>
      {phases.length > 0 && (
        <ol className={classes.phases}>
          {phases.map((phase, index) => (
            <PhaseRow key={index} phase={phase} totalMs={totalMs} />
          ))}
        </ol>
      )}
      {failed && !cancelled && (
        <Text size="sm" c="red" mt="sm" style={{ overflowWrap: "anywhere" }}>
          {error ? describeError(error) : String(last?.context.error_message)}
        </Text>
      )}
    </section>
  );
}
