import { notifications } from "@mantine/notifications";
import i18next from "i18next";
import { describeError } from "../api/errors";

/** For the failure of an action that has no place of its own on the page. */
export function notifyError(error: unknown): void {
  notifications.show({
    color: "red",
    title: i18next.t("errors.title"),
    message: describeError(error),
    autoClose: 10_000,
  });
}
