import { NumberInput, Stack, Table, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useFormat } from "../../lib/format";
import { useTypeLabel } from "../../lib/labels";
import { Heading, type SectionProps } from "./fields";

const LEVELS = ["review", "reject"] as const;
const NEVER_REJECT = ["off_topic", "bias"];

export function ThresholdsSection({ form }: SectionProps) {
  const { t } = useTranslation("charters");
  const typeLabel = useTypeLabel();
  const decimalSeparator = useFormat().number(0.5).charAt(1);
  return (
    <Stack>
      <Heading title={t("thresholds.title")}>{t("thresholds.intro")}</Heading>
      <Table layout="fixed" horizontalSpacing={6} verticalSpacing="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>{t("thresholds.ground")}</Table.Th>
            {LEVELS.map((level) => (
              <Table.Th key={level}>{t(`thresholds.${level}`)}</Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {form.values.thresholds.map(({ name }, at) => {
            const ground = name === "bias" ? t("thresholds.bias") : typeLabel(name);
            return (
              <Table.Tr key={name}>
                <Table.Th scope="row" fw={500}>
                  {ground}
                </Table.Th>
                {LEVELS.map((level) => (
                  <Table.Td key={level}>
                    {level === "reject" && NEVER_REJECT.includes(name) ? (
                      <Text size="sm" c="dimmed" px="sm">
                        {t("thresholds.never")}
                      </Text>
                    ) : (
                      <NumberInput
                        {...form.getInputProps(`thresholds.${at}.${level}`)}
                        aria-label={t("thresholds.field", { ground, level: t(`thresholds.${level}`) })}
                        placeholder={t("thresholds.default")}
                        decimalSeparator={decimalSeparator}
                        allowNegative={false}
                        step={0.05}
                        hideControls
                      />
                    )}
                  </Table.Td>
                ))}
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
    </Stack>
  );
}
