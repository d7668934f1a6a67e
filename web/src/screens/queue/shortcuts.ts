import { useLocalStorage, useWindowEvent } from "@mantine/hooks";

/** The same letters in every language, so that colleagues can help each other. */
export const KEYS = {
  next: "j",
  previous: "k",
  accept: "a",
  reject: "r",
  category: "c",
  masks: "m",
  reopen: "o",
  undo: "u",
  tick: "x",
  tickAll: "t",
  untick: "Escape",
  group: "g",
  search: "/",
  help: "?",
} as const;

export type Command = keyof typeof KEYS;
export type Commands = Partial<Record<Command, () => unknown>>;

const TYPING = "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]";

/** Single keys get in the way of dictation and of some screen readers, so they can be switched off. */
export function useShortcutsOn() {
  return useLocalStorage({ key: "evenhand.shortcuts", defaultValue: true, getInitialValueInEffect: false });
}

/** No key fires while the user types, or while a dialog is open. */
export function useShortcuts(commands: Commands): void {
  const [on] = useShortcutsOn();
  useWindowEvent("keydown", (event) => {
    const target = event.target as Element;
    // This very key may have just closed the dialog that it was pressed in.
    const inDialog = target.closest("[role=dialog]") ?? document.querySelector("[role=dialog]");
    if (!on || event.isComposing || target.matches(TYPING) || inDialog) return;
    const command = commandOf(event, Boolean(target.closest("[data-queue-list]")));
    const run = command && commands[command];
    if (!run) return;
    event.preventDefault();
    // A key that is held down must not decide on contributions that nobody has read.
    if (!event.repeat || command === "next" || command === "previous") run();
  });
}

function commandOf(event: KeyboardEvent, inList: boolean): Command | undefined {
  const key = event.key.toLowerCase();
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? "undo" : undefined;
  if (inList && key === "arrowdown") return "next";
  if (inList && key === "arrowup") return "previous";
  return (Object.keys(KEYS) as Command[]).find((command) => KEYS[command].toLowerCase() === key);
}
