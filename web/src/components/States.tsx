import { Alert, Button, Center, Loader, Stack, Text, ThemeIcon, VisuallyHidden } from "@mantine/core";
import { IconAlertCircle, IconInbox, type Icon } from "@tabler/icons-react";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import { describeError } from "../api/errors";

export function Loading() {
  const { t } = useTranslation();
  return (
    <Center role="status" py={64}>
      <Loader aria-hidden />
      <VisuallyHidden>{t("loading")}</VisuallyHidden>
    </Center>
  );
}

interface EmptyProps {
  icon?: Icon;
  title: string;
  description?: ReactNode;
  action?: ReactNode;
}

export function Empty({ icon: Picture = IconInbox, title, description, action }: EmptyProps) {
  return (
    <Stack align="center" gap={6} py={48} px="md" ta="center">
      <ThemeIcon variant="light" size={52} radius="xl" mb="xs">
        <Picture size={26} stroke={1.6} />
      </ThemeIcon>
      <Text fw={600}>{title}</Text>
      {description && (
        <Text c="dimmed" size="sm" maw={400}>
          {description}
        </Text>
      )}
      {action && <Center mt="sm">{action}</Center>}
    </Stack>
  );
}

export function ErrorState({ error, onRetry }: { error: unknown; onRetry?: () => unknown }) {
  const { t } = useTranslation();
  return (
    <Alert color="red" icon={<IconAlertCircle />} title={t("errors.title")}>
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        {describeError(error)}
      </Text>
      {onRetry && (
        <Button variant="default" size="xs" mt="sm" onClick={() => onRetry()}>
          {t("retry")}
        </Button>
      )}
    </Alert>
  );
}

/** Shows a query's data, or its loading or error state. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <ErrorState error={query.error} onRetry={query.refetch} /> : <Loading />;
}
