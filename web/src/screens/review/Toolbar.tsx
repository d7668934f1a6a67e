import { ActionIcon, Button, Group, Tooltip } from "@mantine/core";
import { IconArrowBackUp, IconArrowForwardUp, IconBulb, IconEraser, type Icon } from "@tabler/icons-react";
import { useTranslation } from "react-i18next";
import type { Draft } from "./draft";
import { drawPoster } from "./poster";
import { dispatch } from "./store";

interface Props {
  draft: Draft;
  typing: boolean;
  onCheck: () => void;
  onAttach: (file: File) => void;
}

export function Toolbar({ draft: { mode, text, past, future }, typing, onCheck, onAttach }: Props) {
  const { t } = useTranslation("review");

  async function tryExample() {
    const example = t(`modes.${mode}.example`);
    if (mode === "image") {
      const [heading = "", ...lines] = example.split("\n");
      onAttach(await drawPoster(heading, lines, t("input.posterName")));
    } else {
      dispatch({ type: "replaced", text: example });
      onCheck();
    }
  }

  return (
    <Group justify="space-between" px="sm" py={8} gap="xs" wrap="nowrap">
      <Button
        variant="subtle"
        size="compact-sm"
        h={34}
        leftSection={<IconBulb size={17} />}
        onClick={() => void tryExample()}
      >
        {t("input.example")}
      </Button>
      {typing && (
        <Group gap={2} wrap="nowrap">
          <Tool
            icon={IconArrowBackUp}
            label={t("input.undo")}
            idle={!past.length}
            act={() => dispatch({ type: "undo" })}
          />
          <Tool
            icon={IconArrowForwardUp}
            label={t("input.redo")}
            idle={!future.length}
            act={() => dispatch({ type: "redo" })}
          />
          <Tool
            icon={IconEraser}
            label={t("input.clear")}
            idle={!text}
            act={() => dispatch({ type: "replaced", text: "" })}
          />
        </Group>
      )}
    </Group>
  );
}

/** It is never `disabled`, which would drop the focus after the last undo. */
function Tool({ icon: Picture, label, idle, act }: { icon: Icon; label: string; idle: boolean; act: () => void }) {
  return (
    <Tooltip label={label}>
      <ActionIcon
        variant="subtle"
        color="gray"
        size="lg"
        aria-label={label}
        aria-disabled={idle}
        onClick={() => idle || act()}
      >
        <Picture size={19} stroke={1.7} opacity={idle ? 0.35 : 1} />
      </ActionIcon>
    </Tooltip>
  );
}
