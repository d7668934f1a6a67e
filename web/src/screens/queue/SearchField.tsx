import { TextInput } from "@mantine/core";
import { useDebouncedCallback } from "@mantine/hooks";
import { IconSearch } from "@tabler/icons-react";
import { useState, type Ref } from "react";
import { useTranslation } from "react-i18next";
import { KeyHint } from "./Key";

const PAUSE_MS = 300;

interface Props {
  ref: Ref<HTMLInputElement>;
  value: string;
  onChange: (search: string) => void;
}

/** Searches after a pause in the typing. Enter and Escape give the keyboard back to the queue. */
export function SearchField({ ref, value, onChange }: Props) {
  const { t } = useTranslation("queue");
  const [typed, setTyped] = useState<string>();
  const search = useDebouncedCallback(onChange, PAUSE_MS);
  const [shownValue, setShownValue] = useState(value);
  const [focused, setFocused] = useState(false);
  if (value !== shownValue) {
    setShownValue(value);
    if (!focused) setTyped(undefined);
  }
  return (
    <TextInput
      ref={ref}
      type="search"
      flex="1 1 10rem"
      aria-label={t("filters.search")}
      placeholder={t("keys.search")}
      leftSection={<IconSearch size={16} />}
      rightSection={!focused && <KeyHint of="search" />}
      value={typed ?? value}
      onChange={({ currentTarget }) => {
        setTyped(currentTarget.value);
        search(currentTarget.value);
      }}
      onFocus={() => setFocused(true)}
      onBlur={() => {
        setFocused(false);
        search.flush();
      }}
      onKeyDown={(event) => ["Enter", "Escape"].includes(event.key) && event.currentTarget.blur()}
    />
  );
}
