import { Alert, Button, Group, NativeSelect, Stack, Text, TextInput } from "@mantine/core";
import { IconCopy, IconEyeOff } from "@tabler/icons-react";
import { useState, type FormEvent } from "react";
import { useTranslation } from "react-i18next";
import { useTypeLabel } from "../../../lib/labels";
import { Part } from "../detail/Part";
import { DialogButtons } from "../DialogButtons";
import type { DialogProps } from "../OpenDialog";
import type { Item } from "../queries";
import { MaskedText } from "./MaskedText";
import { MaskList } from "./MaskList";
import { MASK_TYPES, masked, occurrences, withMasks, wordsAt, type Mask, type Place } from "./masks";
import { SelectableText } from "./SelectableText";

interface Props extends Omit<DialogProps, "targets"> {
  item: Item;
  initial: Mask[];
}

export function MaskEditor({ item, initial, busy, onSubmit, onClose }: Props) {
  const { t } = useTranslation("queue");
  const typeLabel = useTypeLabel();
  const fields = { title: item.result.title, text: item.result.text };
  const [masks, setMasks] = useState(initial.map(({ field, start, end, type }) => ({ field, start, end, type })));
  const [wanted, setWanted] = useState<{ words: string; selected?: Place; missing?: boolean }>({ words: "" });
  const [type, setType] = useState<Mask["type"]>("PERSONNE");
  const places = [...(wanted.selected ? [wanted.selected] : []), ...occurrences(fields, wanted.words)];

  /** The masks with the words that are waiting in the field, so that saving does not leave those in view. */
  function add(): Mask[] | undefined {
    if (!wanted.words.trim()) return masks;
    if (!places.length) return void setWanted({ ...wanted, missing: true });
    const all = withMasks(masks, places, type);
    setMasks(all);
    setWanted({ words: "" });
    document.getSelection()?.removeAllRanges();
    return all;
  }

  function save() {
    const all = add();
    if (all) onSubmit({ masks: all });
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    add();
  }

  return (
    <>
      <Stack>
        <Text size="sm" c="dimmed">
          {t("masks.help")}
        </Text>
        <SelectableText
          fields={fields}
          masks={masks}
          language={item.language}
          onSelect={(selected) => setWanted({ words: wordsAt(fields, selected).replace(/\s+/g, " "), selected })}
        />
        <form onSubmit={submit}>
          <Group gap="xs" align="flex-start">
            <TextInput
              flex="1 1 14rem"
              aria-label={t("masks.words")}
              placeholder={t("masks.words")}
              value={wanted.words}
              onChange={(event) => setWanted({ words: event.currentTarget.value })}
              error={wanted.missing && t("masks.missing")}
              autoComplete="off"
              data-autofocus
            />
            <NativeSelect
              aria-label={t("masks.kind")}
              data={MASK_TYPES.map((value) => ({ value, label: typeLabel(value) }))}
              value={type}
              onChange={(event) => setType(event.currentTarget.value as Mask["type"])}
            />
            <Button type="submit" variant="light" leftSection={<IconEyeOff size={16} />}>
              {t("masks.add")}
            </Button>
          </Group>
        </form>
        <MaskList fields={fields} masks={masks} onChange={setMasks} />
        <Part title={t("masks.published")}>
          <MaskedText
            title={masked(fields, masks, "title")}
            text={masked(fields, masks, "text")}
            language={item.language}
          />
        </Part>
        {item.group.size > 1 && (
          <Alert color="violet" icon={<IconCopy />} p="sm" role="note">
            {t("masks.alone")}
          </Alert>
        )}
      </Stack>
      <DialogButtons loading={busy} onConfirm={save} onClose={onClose}>
        {t("save")}
      </DialogButtons>
    </>
  );
}
