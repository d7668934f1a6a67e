import { Box, Card, Group, Stack, Text, Title } from "@mantine/core";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { AnyResult, Finding } from "../../api/types";
import { Exports } from "../review/result/Exports";
import { FindingList } from "../review/result/FindingList";
import { Headline } from "../review/result/Headline";
import classes from "../review/result/Layout.module.css";
import { MarkedText } from "../review/result/MarkedText";
import { Outcome } from "../review/result/Outcome";
import { PictureView } from "../review/result/PictureView";
import { RiskRegister } from "../review/result/RiskRegister";

/** A stored result, laid out as the Review screen does. */
export function RunReport({ result, runId, children }: { result: AnyResult; runId: string; children: ReactNode }) {
  const { t } = useTranslation("review");
  const [active, setActive] = useState<Finding | null>(null);
  const { title, text, findings, metadata } = result;
  const versions = Object.entries(metadata.versions).filter(([, version]) => version);
  return (
    <div className={classes.columns}>
      <Card component="section" aria-label={t("input.title")} padding={0} className={classes.source}>
        {result.image_width ? (
          <PictureView result={result} active={active} onActive={setActive} />
        ) : (
          <Box p="lg" lh={1.85} dir="auto">
            {title && (
              <Text fw={650} mb="xs">
                <MarkedText text={title} field="title" findings={findings} active={active} />
              </Text>
            )}
            <MarkedText text={text} findings={findings} active={active} />
          </Box>
        )}
      </Card>
      <Card component="section" aria-label={t("result.title")} className={classes.outcome}>
        <Stack gap="md">
          <Group justify="space-between" gap="xs">
            <Title order={2}>{t("result.title")}</Title>
            <Exports result={result} runId={runId} />
          </Group>
          <Headline result={result} />
          <Outcome result={result} editable={false}>
            <FindingList findings={findings} active={active} onActive={setActive} />
          </Outcome>
          <Text size="xs" c="dimmed" lang="en" style={{ overflowWrap: "anywhere" }}>
            {versions.map((pair) => pair.join(" ")).join(" · ")}
          </Text>
        </Stack>
      </Card>
      {"risks" in result && (
        <Box className={classes.register}>
          <RiskRegister result={result} />
        </Box>
      )}
      {children}
    </div>
  );
}
