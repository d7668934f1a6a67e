import { useForm } from "@mantine/form";
import { useEffect, useEffectEvent, useState } from "react";
import { useTranslation } from "react-i18next";
import { hasStatus } from "../../api/errors";
import type { Draft } from "./draft";
import { ownFaults, placeFaults } from "./faults";
import { changedSections, sectionOf, type Section } from "./sections";

/** A version, as the form holds it. Number 0 is a charter that is not saved yet. */
export interface Base {
  number: number;
  draft: Draft;
}

interface Kept {
  base: Base;
  draft: Draft;
}

/** The editor's state. Edits outlive a reload, with the version that they were made to. */
export function useCharterForm(name: string, opened: Base, readOnly: boolean) {
  const { t } = useTranslation("charters");
  const storageKey = `evenhand.charter.${name}`;
  const [kept] = useState(() => (readOnly ? null : (JSON.parse(sessionStorage.getItem(storageKey) ?? "null") as Kept)));
  const [base, setBase] = useState(kept?.base ?? opened);
  const [section, setSection] = useState<Section>("general");
  const form = useForm<Draft>({
    initialValues: kept?.draft ?? opened.draft,
    enhanceGetInputProps: () => (readOnly ? { readOnly } : {}),
  });
  const draft = form.values;
  const changed = changedSections(base.draft, draft);
  const edited = changed.length > 0;

  useEffect(() => {
    if (readOnly) return;
    if (edited) sessionStorage.setItem(storageKey, JSON.stringify({ base, draft } satisfies Kept));
    else sessionStorage.removeItem(storageKey);
  }, [readOnly, edited, storageKey, base, draft]);

  /** Shows faults at their fields, and goes to the first. Says whether there were any. */
  function show(faults: Record<string, string>): boolean {
    form.setErrors(faults);
    const [first] = Object.keys(faults);
    if (!first) return false;
    setSection(sectionOf(first) ?? section);
    setTimeout(() => form.getInputNode(first)?.focus(), 50);
    return true;
  }

  function startFrom(version: Base) {
    sessionStorage.removeItem(storageKey);
    setBase(version);
    form.setValues(version.draft);
    form.clearErrors();
  }

  // With no edit to lose, the form follows a colleague's save.
  const catchUp = useEffectEvent(() => startFrom(opened));
  const behind = !edited && opened.number > base.number;
  useEffect(() => {
    // eslint-disable-next-line react-hooks/set-state-in-effect -- The form cannot be filled while rendering.
    if (behind) catchUp();
  }, [behind]);

  return {
    form,
    base,
    changed,
    section,
    setSection,
    startFrom,
    check: () => !show(ownFaults(draft, t)),
    showRefusal: (error: unknown) => hasStatus(error, 422) && show(placeFaults(draft, error.faults)),
  };
}

export type Editing = ReturnType<typeof useCharterForm>;
