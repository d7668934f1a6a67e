import { Alert, Button, Group, Modal, Stack, Text, TextInput } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";
import { IconPower } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../../api/client";
import { ErrorState } from "../../components/States";
import { Section } from "./Section";

export function Shutdown({ needsToken }: { needsToken: boolean }) {
  const { t } = useTranslation(["settings", "common"]);
  const [asking, dialog] = useDisclosure();
  const [token, setToken] = useState("");
  const stop = useMutation({
    mutationFn: () => api.POST("/v1/shutdown", { params: { header: { "x-shutdown-token": token } } }),
    onSuccess: dialog.close,
  });
  return (
    <Section title={t("shutdown.title")} description={t("shutdown.description")}>
      {stop.isSuccess ? (
        <Alert mt="md" color="gray" icon={<IconPower />} title={t("shutdown.done")}>
          {t("shutdown.restart")}
        </Alert>
      ) : (
        <Button
          mt="md"
          w="fit-content"
          color="red"
          variant="light"
          leftSection={<IconPower size={17} />}
          onClick={dialog.open}
        >
          {t("shutdown.ask")}
        </Button>
      )}
      <Modal opened={asking} onClose={dialog.close} title={t("shutdown.question")}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            stop.mutate();
          }}
        >
          <Stack>
            <Text size="sm">{t("shutdown.warning")}</Text>
            {needsToken && (
              <TextInput
                type="password"
                label={t("shutdown.token")}
                required
                autoComplete="off"
                value={token}
                onChange={(event) => setToken(event.currentTarget.value)}
              />
            )}
            {stop.error && <ErrorState error={stop.error} />}
            <Group justify="flex-end" gap="xs">
              <Button variant="default" onClick={dialog.close}>
                {t("common:cancel")}
              </Button>
              <Button type="submit" color="red" loading={stop.isPending}>
                {t("shutdown.confirm")}
              </Button>
            </Group>
          </Stack>
        </form>
      </Modal>
    </Section>
  );
}
