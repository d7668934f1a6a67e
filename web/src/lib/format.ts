import { useMemo } from "react";
import { useTranslation } from "react-i18next";

export function formatsFor(language: string) {
  // The browser's own variant, such as en-GB or fr-CA, decides the order of a date.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const measure = (value: number, unit: string, maximumFractionDigits: number) =>
    value.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits });
  return {
    number: (value: number) => value.toLocaleString(locale),
    percent: (share: number) => share.toLocaleString(locale, { style: "percent" }),
    date: (iso: string) => new Date(iso).toLocaleDateString(locale, { dateStyle: "medium" }),
    dateTime: (iso: string) => new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
    duration: (ms: number) =>
      ms < 1000 ? measure(ms, "millisecond", ms < 10 ? 1 : 0) : measure(ms / 1000, "second", 1),
    bytes: (bytes: number) =>
      bytes < 2 ** 20 ? measure(Math.ceil(bytes / 1024), "kilobyte", 0) : measure(bytes / 2 ** 20, "megabyte", 1),
    list: (items: string[]) => new Intl.ListFormat(locale).format(items),
    languageName: (code: string) => new Intl.DisplayNames(locale, { type: "language" }).of(code) ?? code,
  };
}

/** Numbers, dates and lists, as the user's language writes them. */
export function useFormat(): ReturnType<typeof formatsFor> {
  const { language } = useTranslation().i18n;
  return useMemo(() => formatsFor(language), [language]);
}
