import { useMemo } from "react";
import { useTranslation } from "react-i18next";

function formatsFor(language: string) {
  // The browser's own variant, such as en-GB or fr-CA, decides the order of a date.
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const decimal = (value: number, maximumFractionDigits: number) =>
    value.toLocaleString(locale, { maximumFractionDigits });
  const size = (value: number, unit: string) =>
    value.toLocaleString(locale, { style: "unit", unit, maximumFractionDigits: 1 });
  return {
    number: (value: number) => value.toLocaleString(locale),
    percent: (share: number) => share.toLocaleString(locale, { style: "percent" }),
    date: (iso: string) => new Date(iso).toLocaleDateString(locale, { dateStyle: "medium" }),
    dateTime: (iso: string) => new Date(iso).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" }),
    duration: (ms: number) =>
      ms < 1000 ? `${decimal(ms, ms < 10 ? 1 : 0)}\u00a0ms` : `${decimal(ms / 1000, 1)}\u00a0s`,
    bytes: (bytes: number) =>
      bytes < 2 ** 20 ? size(Math.ceil(bytes / 1024), "kilobyte") : size(bytes / 2 ** 20, "megabyte"),
    list: (items: string[]) => new Intl.ListFormat(locale).format(items),
    languageName: (code: string) => new Intl.DisplayNames(locale, { type: "language" }).of(code) ?? code,
  };
}

/** Numbers, dates and lists, as the user's language writes them. */
export function useFormat(): ReturnType<typeof formatsFor> {
  const { language } = useTranslation().i18n;
  return useMemo(() => formatsFor(language), [language]);
}
