import { Box, Input, SimpleGrid, Text, Textarea, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { CharterForm } from "./draft";

export interface SectionProps {
  form: CharterForm;
  readOnly: boolean;
}

interface FieldProps {
  form: CharterForm;
  path: string;
  label: string;
  description?: ReactNode;
}

export function Heading({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Box>
      <Title order={2} size="h3">
        {title}
      </Title>
      <Text size="sm" c="dimmed" mt={2}>
        {children}
      </Text>
    </Box>
  );
}

/** A list of phrases, one to a line. */
export function LinesField({ form, path, code, ...words }: FieldProps & { code?: boolean }) {
  return (
    <Textarea
      {...words}
      {...form.getInputProps(path)}
      autosize
      minRows={3}
      maxRows={8}
      spellCheck={!code}
      styles={{ input: code ? { fontFamily: "var(--mantine-font-family-monospace)" } : {} }}
    />
  );
}

/** One sentence, in each language that authors are answered in. */
export function BilingualField({ form, path, label, description, unlabelled }: FieldProps & { unlabelled?: boolean }) {
  const { t } = useTranslation("charters");
  return (
    <Box role="group" aria-label={label}>
      {!unlabelled && <Input.Label labelElement="div">{label}</Input.Label>}
      {description && <Input.Description>{description}</Input.Description>}
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="xs" mt={4}>
        {(["en", "fr"] as const).map((language) => (
          <Textarea
            key={language}
            {...form.getInputProps(`${path}.${language}`)}
            aria-label={t(`inLanguage.${language}`, { label })}
            lang={language}
            leftSection={
              <Text size="xs" fw={650} c="dimmed" tt="uppercase" aria-hidden>
                {language}
              </Text>
            }
            autosize
          />
        ))}
      </SimpleGrid>
    </Box>
  );
}
