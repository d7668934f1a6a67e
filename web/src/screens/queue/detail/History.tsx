import { Stack, Text } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { Loaded } from "../../../components/States";
import { useFormat } from "../../../lib/format";
import { logQuery } from "../queries";
import { useDeed } from "../useDeed";
import { Part } from "./Part";

export function History({ id }: { id: string }) {
  const { t } = useTranslation("queue");
  const format = useFormat();
  const deed = useDeed();
  const log = useQuery(logQuery({ run_id: id }));
  return (
    <Part title={t("detail.history")}>
      <Loaded query={log}>
        {({ items }) => (
          <Stack component="ol" gap={4} m={0} p={0} style={{ listStyle: "none" }}>
            {items.map((entry) => (
              <Text component="li" key={entry.revision} size="sm">
                {deed(entry)}{" "}
                <Text span inherit c="dimmed">
                  · {entry.moderator} · {format.dateTime(entry.created_at)}
                </Text>
              </Text>
            ))}
          </Stack>
        )}
      </Loaded>
    </Part>
  );
}
