import i18next from "i18next";
import { initReactI18next } from "react-i18next";
import { resources } from "./resources";

declare module "i18next" {
  interface CustomTypeOptions {
    defaultNS: "common";
    resources: typeof resources.en;
  }
}

const STORED = "evenhand.language";
const preferred = [localStorage.getItem(STORED), ...navigator.languages.map((tag) => tag.slice(0, 2))];

export function chooseLanguage(language: string): void {
  localStorage.setItem(STORED, language);
  void i18next.changeLanguage(language);
}

i18next.on("languageChanged", (language) => (document.documentElement.lang = language));

void i18next.use(initReactI18next).init({
  resources,
  lng: preferred.find((language) => language && language in resources) ?? "en",
  fallbackLng: "en",
  defaultNS: "common",
  initAsync: false,
  // React escapes what it shows.
  interpolation: { escapeValue: false },
});
