import { Button, Card, Center, Checkbox, Code, PasswordInput, Stack, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { useTranslation } from "react-i18next";
import { api } from "../api/client";
import { ApiError, describeError, hasStatus } from "../api/errors";
import { storedKey, storeKey } from "../api/key";
import { Brand } from "./Brand";
import { Preferences } from "./Preferences";

async function signIn(key: string, remember: boolean): Promise<void> {
  // A header cannot carry anything else.
  if (!/^[!-~]+$/.test(key)) throw new ApiError(401);
  await api.GET("/v1/server", { headers: { Authorization: `Bearer ${key}` } });
  storeKey(key, remember);
  // Nothing that was fetched with an earlier key outlives it.
  location.reload();
}

export function SignIn() {
  const { t } = useTranslation();
  const [key, setKey] = useState("");
  const [remember, setRemember] = useState(false);
  const [expired] = useState(storedKey() !== null);
  const { mutate, error, isPending, isSuccess } = useMutation({
    mutationFn: () => signIn(key.trim(), remember),
    meta: { checksKey: true },
  });
  useDocumentTitle(t("signIn.title"));
  return (
    <Center component="main" mih="100dvh" p="md">
      <Stack w="100%" maw={420} gap="lg">
        <Brand />
        <Card padding="xl">
          <form
            onSubmit={(event) => {
              event.preventDefault();
              mutate();
            }}
          >
            <Stack>
              <Title order={1}>{t("signIn.title")}</Title>
              <Text c="dimmed" size="sm">
                {t(expired ? "signIn.expired" : "signIn.intro")}
              </Text>
              <PasswordInput
                label={t("signIn.key")}
                size="md"
                required
                withAsterisk={false}
                autoComplete="current-password"
                value={key}
                onChange={(event) => setKey(event.currentTarget.value)}
                error={error && (hasStatus(error, 401) ? t("signIn.refused") : describeError(error))}
                errorProps={{ role: "alert" }}
                visibilityToggleButtonProps={{ "aria-label": t("signIn.reveal") }}
              />
              <Checkbox label={t("signIn.remember")} checked={remember} onChange={() => setRemember(!remember)} />
              <Button type="submit" size="md" loading={isPending || isSuccess}>
                {t("signIn.submit")}
              </Button>
              <Text c="dimmed" size="xs">
                {t("signIn.admin")} <Code style={{ whiteSpace: "nowrap" }}>evenhand keys create</Code>
              </Text>
            </Stack>
          </form>
        </Card>
        <Preferences />
      </Stack>
    </Center>
  );
}
