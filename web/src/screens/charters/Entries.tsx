import { Accordion, Badge, Box, Button, Group, Stack, Text } from "@mantine/core";
import { IconAlertCircle, IconPlus, IconTrash } from "@tabler/icons-react";
import { useState, type ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { Draft } from "./draft";
import type { SectionProps } from "./fields";

interface Summary {
  title: string;
  detail: string;
  badge?: string;
  removable: boolean;
}

interface Props<Part extends "rules" | "categories"> extends SectionProps {
  part: Part;
  blank: Omit<Draft[Part][number], "key">;
  summary: (entry: Draft[Part][number]) => Summary;
  fields: (path: string, entry: Draft[Part][number]) => ReactNode;
}

/** A charter's rules or categories: each folds away, unless it has a fault. */
export function Entries<Part extends "rules" | "categories">(props: Props<Part>) {
  const { form, readOnly, part, blank, summary, fields } = props;
  const { t } = useTranslation("charters");
  const entries: Draft[Part][number][] = form.values[part];
  const list: string = part;
  const [opened, setOpened] = useState<string[]>([]);
  const faults = Object.keys(form.errors);
  const faulty = entries.filter((_, at) => faults.some((path) => path.startsWith(`${part}.${at}.`)));
  const unopened = faulty.map(({ key }) => key).filter((key) => !opened.includes(key));
  if (unopened.length) setOpened([...opened, ...unopened]);

  function add() {
    const key = `new-${Date.now()}`;
    form.insertListItem(list, { ...blank, key });
    setOpened([...opened, key]);
  }

  return (
    <Stack gap="sm" align="flex-start">
      <Accordion multiple value={opened} onChange={setOpened} variant="contained" w="100%" transitionDuration={0}>
        {entries.map((entry, at) => {
          const { title, detail, badge, removable } = summary(entry);
          return (
            <Accordion.Item key={entry.key} value={entry.key} bg="transparent">
              <Accordion.Control>
                <Group gap="xs" wrap="nowrap" justify="space-between" pr="xs">
                  <Box miw={0}>
                    <Text size="sm" fw={600} truncate>
                      {title}
                    </Text>
                    <Text size="xs" c="dimmed" lineClamp={1}>
                      {detail}
                    </Text>
                  </Box>
                  {faulty.includes(entry) ? (
                    <Badge color="red" leftSection={<IconAlertCircle size={13} />} miw="fit-content">
                      {t("faults.toMend")}
                    </Badge>
                  ) : (
                    badge && (
                      <Badge color="gray" miw="fit-content">
                        {badge}
                      </Badge>
                    )
                  )}
                </Group>
              </Accordion.Control>
              <Accordion.Panel>
                <Stack>
                  {fields(`${part}.${at}`, entry)}
                  {removable && !readOnly && (
                    <Button
                      variant="subtle"
                      color="red"
                      size="xs"
                      mr="auto"
                      leftSection={<IconTrash size={15} />}
                      onClick={() => form.removeListItem(list, at)}
                    >
                      {t(part === "rules" ? "rules.remove" : "categories.remove")}
                    </Button>
                  )}
                </Stack>
              </Accordion.Panel>
            </Accordion.Item>
          );
        })}
      </Accordion>
      {!readOnly && (
        <Button variant="default" leftSection={<IconPlus size={16} />} onClick={add}>
          {t(part === "rules" ? "rules.add" : "categories.add")}
        </Button>
      )}
    </Stack>
  );
}
