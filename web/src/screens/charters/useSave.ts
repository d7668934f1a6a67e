import { notifications } from "@mantine/notifications";
import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "../../api/client";
import type { Charter } from "./draft";
import { charterQuery } from "./queries";

/** Saves a new version, unless another has been saved since `replaces`. */
export function useSave(name: string) {
  const { t } = useTranslation("charters");
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body: { content: Charter; replaces: number }) =>
      unwrap(api.PUT("/v1/charters/{name}", { params: { path: { name } }, body })),
    onSuccess: (saved) => {
      client.setQueryData(charterQuery(name).queryKey, saved);
      notifications.show({
        color: "green",
        position: "top-center",
        message: t("editor.saved", { number: saved.number }),
      });
    },
    onSettled: () => void client.invalidateQueries({ queryKey: ["charters"] }),
  });
}
