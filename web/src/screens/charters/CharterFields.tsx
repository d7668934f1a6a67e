import { Card, Tabs, VisuallyHidden } from "@mantine/core";
import { IconAlertCircle } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { CategoriesSection } from "./CategoriesSection";
import classes from "./Charter.module.css";
import { ExceptionsSection } from "./ExceptionsSection";
import type { SectionProps } from "./fields";
import { GeneralSection } from "./GeneralSection";
import { RulesSection } from "./RulesSection";
import { sectionOf, SECTIONS, type Section } from "./sections";
import { ThresholdsSection } from "./ThresholdsSection";

const FIELDS = {
  general: GeneralSection,
  rules: RulesSection,
  categories: CategoriesSection,
  thresholds: ThresholdsSection,
  exceptions: ExceptionsSection,
};

interface Props extends SectionProps {
  section: Section;
  onSection: (section: Section) => void;
}

export function CharterFields({ form, readOnly, section, onSection }: Props) {
  const { t } = useTranslation("charters");
  const faulty = Object.keys(form.errors).map(sectionOf);
  return (
    <Card padding={0}>
      <Tabs value={section} onChange={(chosen) => onSection(chosen as Section)} keepMounted={false}>
        <div className={classes.tabStrip}>
          <Tabs.List aria-label={t("sections.label")} className={classes.tabs}>
            {SECTIONS.map((name) => (
              <Tabs.Tab
                key={name}
                value={name}
                py="sm"
                fw={500}
                rightSection={faulty.includes(name) && <IconAlertCircle size={16} color="var(--mantine-color-error)" />}
              >
                {t(`sections.${name}`)}
                {faulty.includes(name) && <VisuallyHidden> ({t("faults.toMend")})</VisuallyHidden>}
              </Tabs.Tab>
            ))}
          </Tabs.List>
        </div>
        {SECTIONS.map((name) => {
          const Fields = FIELDS[name];
          return (
            <Tabs.Panel key={name} value={name} p={{ base: "md", sm: "lg" }}>
              <Fields form={form} readOnly={readOnly} />
            </Tabs.Panel>
          );
        })}
      </Tabs>
    </Card>
  );
}
