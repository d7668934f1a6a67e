import { Button, Group, Modal, NativeSelect, Stack, TextInput } from "@mantine/core";
import { useForm } from "@mantine/form";
import { useTranslation } from "react-i18next";
import { useNavigate } from "react-router";
import { IDENTIFIER } from "./faults";

export function NewCharter({ names, opened, onClose }: { names: string[]; opened: boolean; onClose: () => void }) {
  const { t } = useTranslation(["charters", "common"]);
  const navigate = useNavigate();
  const form = useForm({
    initialValues: { name: "", from: "default" },
    validate: {
      name: (name) =>
        names.includes(name) ? t("faults.taken") : IDENTIFIER.test(name) ? null : t("faults.identifier"),
    },
  });
  const start = ({ name, from }: typeof form.values) =>
    void navigate(`/charters/${encodeURIComponent(name)}?${new URLSearchParams({ from })}`);
  return (
    <Modal opened={opened} onClose={onClose} title={t("create.title")}>
      <form onSubmit={form.onSubmit(start)}>
        <Stack>
          <TextInput
            {...form.getInputProps("name")}
            label={t("create.name")}
            description={t("create.nameHelp")}
            autoCapitalize="none"
            data-autofocus
          />
          <NativeSelect {...form.getInputProps("from")} label={t("create.from")} data={names} />
          <Group justify="flex-end" gap="xs">
            <Button variant="default" onClick={onClose}>
              {t("common:cancel")}
            </Button>
            <Button type="submit">{t("create.submit")}</Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
