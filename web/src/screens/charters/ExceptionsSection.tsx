import { Stack } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { LinesField, type SectionProps } from "./fields";

export function ExceptionsSection({ form }: SectionProps) {
  const { t } = useTranslation("charters");
  return (
    <Stack>
      {(["allowed_terms", "silenced_rules"] as const).map((part) => (
        <LinesField
          key={part}
          form={form}
          path={part}
          label={t(`exceptions.${part}`)}
          description={t(`exceptions.${part}Help`)}
          code={part === "silenced_rules"}
        />
      ))}
    </Stack>
  );
}
