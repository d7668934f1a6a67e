import { Button, CloseButton, Group, Text, type ButtonProps } from "@mantine/core";
import { IconArrowBackUp, IconCheck, IconTag, IconX, type Icon } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { KeyHint } from "./Key";
import classes from "./Queue.module.css";
import { KEYS, type Commands } from "./shortcuts";

interface Props {
  commands: Commands;
  /** How many contributions a decision is for, near-duplicates included. */
  count: number;
  ticked: boolean;
}

export function ActionBar({ commands, count, ticked }: Props) {
  const { t } = useTranslation("queue");
  const button = (command: "accept" | "reject" | "category" | "reopen", Picture: Icon, looks: ButtonProps) =>
    commands[command] && (
      <Button
        {...looks}
        className={classes.action}
        leftSection={<Picture size={17} />}
        rightSection={<KeyHint of={command} />}
        aria-keyshortcuts={KEYS[command]}
        onClick={commands[command]}
      >
        {t(`actions.${command}`)}
      </Button>
    );
  return (
    <Group className={classes.actions} mod={{ ticked }} gap="xs" role="group" aria-label={t("actions.label")}>
      {button("accept", IconCheck, {})}
      {button("reject", IconX, { color: "red" })}
      {button("category", IconTag, { variant: "default" })}
      {button("reopen", IconArrowBackUp, { variant: "default" })}
      <Group className={classes.scope} gap={4} wrap="nowrap" mod={{ shown: ticked || count > 1 }}>
        <Text size="sm" fw={600} role="status">
          {ticked ? t("actions.ticked", { count }) : count > 1 && t("actions.group", { count })}
        </Text>
        {ticked && <CloseButton aria-label={t("keys.untick")} onClick={commands.untick} />}
      </Group>
    </Group>
  );
}
