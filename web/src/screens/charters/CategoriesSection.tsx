import { Stack, Textarea, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { lines } from "./draft";
import { Entries } from "./Entries";
import { Heading, LinesField, type SectionProps } from "./fields";

export function CategoriesSection({ form, readOnly }: SectionProps) {
  const { t } = useTranslation("charters");
  return (
    <Stack>
      <Heading title={t("categories.title")}>
        {t(form.values.categories.length ? "categories.intro" : "categories.none")}
      </Heading>
      <Entries
        {...{ form, readOnly }}
        part="categories"
        blank={{ name: "", description: "", examples: "" }}
        summary={({ name, description, examples }) => ({
          title: name || t("categories.unnamed"),
          detail: description,
          badge: t("categories.count", { count: lines(examples).length }),
          removable: true,
        })}
        fields={(path) => (
          <>
            <TextInput {...form.getInputProps(`${path}.name`)} label={t("categories.name")} required />
            <Textarea
              {...form.getInputProps(`${path}.description`)}
              label={t("categories.description")}
              required
              autosize
            />
            <LinesField
              form={form}
              path={`${path}.examples`}
              label={t("categories.examples")}
              description={t("categories.examplesHelp")}
            />
          </>
        )}
      />
    </Stack>
  );
}
