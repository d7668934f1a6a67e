import { Loader, Text } from "@mantine/core";
import { IconPointFilled, IconCircleCheckFilled, IconRepeat, IconSparkles, IconTool } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";
import { labelOf } from "../../lib/labels";
import type { Call, Phase } from "./steps";
import classes from "./Timeline.module.css";

const CALL_ICONS = { step: IconPointFilled, tool: IconTool, model: IconSparkles };

export function PhaseRow({ phase, totalMs }: { phase: Phase; totalMs: number }) {
  const { t } = useTranslation("runs");
  const format = useFormat();
  const { name, startMs, durationMs, calls, refinement } = phase;
  const share = (ms: number) => `${Math.min(100, (100 * ms) / (totalMs || 1))}%`;
  const Done = refinement ? IconRepeat : IconCircleCheckFilled;
  return (
    <li className={classes.phase}>
      <div className={classes.row}>
        <span className={classes.dot}>{durationMs === null ? <Loader size={14} /> : <Done size={18} />}</span>
        <span className={classes.name}>{labelOf(t("phases", { returnObjects: true }), name)}</span>
        <span className={classes.track}>
          <span style={{ left: share(startMs), width: share(durationMs ?? totalMs - startMs) }} />
        </span>
        <span className={classes.duration}>
          {durationMs === null ? t("timeline.underWay") : format.duration(durationMs)}
        </span>
      </div>
      {refinement && (
        <Text size="xs" className={classes.detail}>
          {t("timeline.refinement", refinement)}
        </Text>
      )}
      {calls.length > 0 && (
        <ul className={classes.detail}>
          {calls.map((call, index) => (
            <CallRow key={index} call={call} />
          ))}
        </ul>
      )}
    </li>
  );
}

function CallRow({ call: { kind, name, nested, started, ended, durationMs, tokens, failure } }: { call: Call }) {
  const { t } = useTranslation("runs");
  const format = useFormat();
  const Picture = CALL_ICONS[kind];
  const tools: Record<string, string> = useTranslation().t("tools", { returnObjects: true });
  const tool = kind === "tool" && tools[name.split(".")[0]!];
  return (
    <li className={classes.call} data-nested={nested || undefined}>
      <Picture size={13} />
      <span>
        {kind === "model" ? tools.llm : tool} <code>{name}</code>
        {started > 1 && ` × ${format.number(started)}`}
        {tokens > 0 && ` · ${t("timeline.tokens", { count: tokens })}`}
        {failure && (
          <Text span inherit c="red" display="block">
            {failure}
          </Text>
        )}
      </span>
      <span className={classes.duration}>{ended < started ? t("timeline.underWay") : format.duration(durationMs)}</span>
    </li>
  );
}
