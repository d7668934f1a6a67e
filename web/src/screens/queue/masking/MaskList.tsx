import { CloseButton, Group, Text } from "@mantine/core";
import { useRef } from "react";
import { useTranslation } from "react-i18next";
import { useTypeLabel } from "../../../lib/labels";
import { Part } from "../detail/Part";
import classes from "../Queue.module.css";
import { wordsAt, type Fields, type Mask } from "./masks";

export function MaskList({
  fields,
  masks,
  onChange,
}: {
  fields: Fields;
  masks: Mask[];
  onChange: (masks: Mask[]) => void;
}) {
  const { t } = useTranslation("queue");
  const typeLabel = useTypeLabel();
  const list = useRef<HTMLDivElement>(null);

  function unmask(mask: Mask) {
    // Its button is about to go, and the focus must not fall out of the dialog.
    list.current?.focus();
    onChange(masks.filter((other) => other !== mask));
  }

  return (
    <Part title={t("masks.list")}>
      <Group ref={list} gap="xs" tabIndex={-1} style={{ outline: "none" }} aria-live="polite">
        {masks.map((mask) => (
          <Group key={`${mask.field} ${mask.start}`} className={classes.mask} gap={6} wrap="nowrap">
            <Text size="sm" fw={500} truncate>
              {wordsAt(fields, mask)}
            </Text>
            <Text size="xs" c="dimmed" flex="0 0 auto">
              {typeLabel(mask.type)}
            </Text>
            <CloseButton
              aria-label={t("masks.remove", { words: wordsAt(fields, mask) })}
              onClick={() => unmask(mask)}
            />
          </Group>
        ))}
        {!masks.length && (
          <Text size="sm" c="dimmed">
            {t("masks.none")}
          </Text>
        )}
      </Group>
    </Part>
  );
}
