import { useTranslation } from "react-i18next";
import classes from "./Queue.module.css";
import { KEYS, useShortcutsOn, type Command } from "./shortcuts";

export function Key({ of }: { of: Command }) {
  const { t } = useTranslation("queue");
  return <kbd className={classes.key}>{of === "untick" ? t("keys.escape") : KEYS[of].toUpperCase()}</kbd>;
}

/** The key of a button, where there is a keyboard. Screen readers have it from `aria-keyshortcuts`. */
export function KeyHint({ of }: { of: Command }) {
  const [on] = useShortcutsOn();
  return (
    on && (
      <span className={classes.hint} aria-hidden>
        <Key of={of} />
      </span>
    )
  );
}
