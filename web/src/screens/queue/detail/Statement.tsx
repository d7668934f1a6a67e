import { Button, Spoiler, Text } from "@mantine/core";
import { IconPencil } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import { CopyButton } from "../../../components/CopyButton";
import classes from "../Queue.module.css";
import { Part } from "./Part";

export function Statement({ statement, onEdit }: { statement: string; onEdit: () => void }) {
  const { t } = useTranslation("queue");
  const actions = (
    <>
      <CopyButton value={statement} />
      <Button variant="default" size="xs" leftSection={<IconPencil size={15} />} onClick={onEdit}>
        {t("statement.edit")}
      </Button>
    </>
  );
  return (
    <Part title={t("statement.title")} actions={actions}>
      <div className={classes.sheet}>
        <Spoiler
          maxHeight={122}
          showLabel={t("statement.more")}
          hideLabel={t("statement.less")}
          styles={{ control: { fontSize: "var(--mantine-font-size-sm)" } }}
        >
          <Text size="sm">{statement}</Text>
        </Spoiler>
      </div>
    </Part>
  );
}
