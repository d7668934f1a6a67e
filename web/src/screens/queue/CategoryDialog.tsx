import { Badge, Box, Combobox, Group, Modal, Text, TextInput, useCombobox } from "@mantine/core";
import { IconSearch } from "@tabler/icons-react";
import { useEffect, useState } from "react";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../components/States";
import type { DialogProps } from "./OpenDialog";
import { countOf } from "./targets";
import { inCommon, useCharters } from "./useCharters";

const plain = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

export function CategoryDialog({ targets, onSubmit, onClose }: DialogProps) {
  const { t } = useTranslation("queue");
  const charters = useCharters(targets.items);
  const combobox = useCombobox({ opened: true });
  const [typed, setTyped] = useState("");
  const wanted = plain(typed.trim());
  const all = inCommon(charters.data ?? [], ({ categories }) => categories);
  const byName = all.filter(([name]) => plain(name).includes(wanted));
  const found = byName.length ? byName : all.filter(([, { description }]) => plain(description).includes(wanted));
  const { selectFirstOption } = combobox;
  const offered = found.map(([name]) => name).join("\n");
  useEffect(() => void selectFirstOption(), [offered, selectFirstOption]);

  return (
    <Modal opened onClose={onClose} title={t("category.title", { count: countOf(targets) })} centered={false}>
      <Combobox store={combobox} onOptionSubmit={(category) => onSubmit({ category })}>
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            aria-label={t("category.find")}
            placeholder={t("category.find")}
            leftSection={<IconSearch size={16} />}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
            // The dialog leaves Escape to a list that is open, and this one always is.
            onKeyDown={(event) => event.key === "Escape" && onClose()}
            data-autofocus
            mb="xs"
          />
        </Combobox.EventsTarget>
        <Combobox.Options aria-label={t("filters.category")}>
          {found.map(([name, { description }]) => (
            <Combobox.Option key={name} value={name}>
              <Group justify="space-between" wrap="nowrap" gap="xs">
                <Box miw={0}>
                  <Text size="sm" fw={600}>
                    {name}
                  </Text>
                  <Text size="xs" truncate>
                    {description}
                  </Text>
                </Box>
                {targets.items.every(({ category }) => category === name) && (
                  <Badge color="gray" miw="fit-content">
                    {t("category.current")}
                  </Badge>
                )}
              </Group>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox>
      <Loaded query={charters}>
        {() =>
          !found.length && (
            <Text size="sm" c="dimmed" py="sm" role="status">
              {t(all.length ? "category.noMatch" : "category.none")}
            </Text>
          )
        }
      </Loaded>
    </Modal>
  );
}
