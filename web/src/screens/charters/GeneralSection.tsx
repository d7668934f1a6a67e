import { Stack, Textarea, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { BilingualField, LinesField, type SectionProps } from "./fields";

export function GeneralSection({ form }: SectionProps) {
  const { t } = useTranslation("charters");
  const words = (part: "name" | "community" | "subject" | "subject_examples" | "appeals" | "persona") => ({
    label: t(`general.${part}`),
    description: t(`general.${part}Help`),
  });
  return (
    <Stack>
      <TextInput {...words("name")} {...form.getInputProps("name")} required />
      <TextInput {...words("community")} {...form.getInputProps("community")} required />
      <Textarea {...words("subject")} {...form.getInputProps("subject")} required autosize minRows={2} />
      <LinesField {...words("subject_examples")} form={form} path="subject_examples" />
      <BilingualField {...words("appeals")} form={form} path="appeals" />
      <Textarea {...words("persona")} {...form.getInputProps("persona")} autosize />
    </Stack>
  );
}
