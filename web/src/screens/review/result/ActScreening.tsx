import { Accordion, Alert, List, Text } from "@mantine/core";
import { IconHelpCircle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Schemas } from "../../../api/types";
import { useFormat } from "../../../lib/format";
import { Fact } from "./Parts";

export function ActScreening({ act }: { act: Schemas["ActScreening"] }) {
  const { t } = useTranslation("review");
  const format = useFormat();
  const others = act.provisions.slice(1);
  return (
    <>
      <Text size="sm">{act.reason}</Text>
      {act.quote && (
        <Fact label={t("risk.restsOn")}>
          <q>{act.quote.text_span}</q>
        </Fact>
      )}
      {others.length > 0 && (
        <Fact label={t("risk.also")}>
          <List size="sm">
            {others.map(({ basis, reason }, index) => (
              <List.Item key={index}>
                <b>{basis}.</b> {reason}
              </List.Item>
            ))}
          </List>
        </Fact>
      )}
      {act.question && (
        <Alert role="note" color="blue" p="sm" icon={<IconHelpCircle />} title={t("risk.question")}>
          {act.question}
        </Alert>
      )}
      {act.duties.length > 0 && (
        <Accordion variant="contained" order={3}>
          <Accordion.Item value="duties" bg="transparent">
            <Accordion.Control>
              <Text span size="sm" fw={600}>
                {t("risk.duties", { count: act.duties.length })}
              </Text>
            </Accordion.Control>
            <Accordion.Panel>
              <List size="sm" spacing="sm" listStyleType="none" p={0}>
                {act.duties.map(({ article, who, duty, applies_from: day }, index) => (
                  <List.Item key={index}>
                    {duty}
                    <Text size="xs" c="dimmed">
                      {/* With no time, a date is read as UTC and can fall on the day before. */}
                      {article} · {who} · {t("risk.from", { date: format.date(`${day}T12:00`) })}
                    </Text>
                  </List.Item>
                ))}
              </List>
            </Accordion.Panel>
          </Accordion.Item>
        </Accordion>
      )}
      <Text size="xs" c="dimmed">
        {act.notice}
      </Text>
    </>
  );
}
