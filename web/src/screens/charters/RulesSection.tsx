import { Divider, NativeSelect, Stack, Switch, TextInput } from "@mantine/core";
import { useTranslation } from "react-i18next";
import { useTypeLabel } from "../../lib/labels";
import { inLanguage, lines, type RuleDraft } from "./draft";
import { Entries } from "./Entries";
import { BilingualField, Heading, LinesField, type SectionProps } from "./fields";
import { PatternHelp } from "./PatternHelp";

const BLANK: Omit<RuleDraft, "key"> = {
  name: "",
  builtIn: false,
  description: { en: "", fr: "" },
  patterns: "",
  unless: "",
  severity: "medium",
  enabled: true,
};

export function RulesSection({ form, readOnly }: SectionProps) {
  const { t, i18n } = useTranslation("charters");
  const typeLabel = useTypeLabel();

  function summary(rule: RuleDraft) {
    const count = lines(rule.patterns).length;
    return {
      title: typeLabel(rule.name) || t("rules.unnamed"),
      detail: inLanguage({ ...rule.description }, i18n.language),
      badge: rule.enabled ? (count ? t("rules.count", { count }) : undefined) : t("rules.off"),
      removable: !rule.builtIn,
    };
  }

  return (
    <Stack>
      <Heading title={t("rules.title")}>{t("rules.intro")}</Heading>
      <Entries
        {...{ form, readOnly, summary }}
        part="rules"
        blank={BLANK}
        fields={(path, rule) => <RuleFields {...{ form, readOnly, path }} builtIn={rule.builtIn} />}
      />
      <Divider my="xs" color="var(--hairline)" />
      <Heading title={t("encouraged.title")}>{t("encouraged.intro")}</Heading>
      {form.values.encouraged.map(({ name, enabled }, at) => (
        <Stack key={name} gap={6}>
          <Switch
            {...form.getInputProps(`encouraged.${at}.enabled`, { type: "checkbox" })}
            label={t(`encouraged.${name}`)}
            disabled={readOnly}
          />
          {enabled && (
            <BilingualField form={form} path={`encouraged.${at}.wording`} label={t(`encouraged.${name}`)} unlabelled />
          )}
        </Stack>
      ))}
    </Stack>
  );
}

function RuleFields({ form, readOnly, path, builtIn }: SectionProps & { path: string; builtIn: boolean }) {
  const { t } = useTranslation("charters");
  const field = (name: "description" | "patterns" | "unless") => ({
    form,
    path: `${path}.${name}`,
    label: t(`rules.${name}`),
    description: t(name === "patterns" && builtIn ? "rules.morePatternsHelp" : `rules.${name}Help`),
  });
  return (
    <>
      <Switch
        {...form.getInputProps(`${path}.enabled`, { type: "checkbox" })}
        label={t("rules.enabled")}
        disabled={readOnly}
      />
      {!builtIn && (
        <TextInput
          {...form.getInputProps(`${path}.name`)}
          label={t("rules.name")}
          description={t("rules.nameHelp")}
          required
        />
      )}
      <BilingualField {...field("description")} />
      <LinesField {...field("patterns")} code />
      <PatternHelp />
      <LinesField {...field("unless")} code />
      <NativeSelect
        {...form.getInputProps(`${path}.severity`)}
        label={t("rules.severity")}
        data={(["low", "medium", "high"] as const).map((value) => ({ value, label: t(`rules.${value}`) }))}
        disabled={readOnly}
      />
    </>
  );
}
