import { Button, Group, type ButtonProps } from "@mantine/core";
import { useHotkeys } from "@mantine/hooks";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import classes from "./Queue.module.css";

interface Props extends Pick<ButtonProps, "color" | "disabled" | "loading"> {
  children: ReactNode;
  onConfirm: () => void;
  onClose: () => void;
}

/** The foot of a dialog. Ctrl+Enter confirms from anywhere in it. */
export function DialogButtons({ onConfirm, onClose, ...button }: Props) {
  const { t } = useTranslation();
  useHotkeys([["mod+Enter", () => !button.disabled && onConfirm()]], []);
  return (
    <Group justify="flex-end" gap="xs" className={classes.dialogButtons}>
      <Button variant="default" onClick={onClose}>
        {t("cancel")}
      </Button>
      <Button {...button} onClick={onConfirm} aria-keyshortcuts="Control+Enter" />
    </Group>
  );
}
