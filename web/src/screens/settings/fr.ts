import type { Translation } from "../../i18n/translation";
import type { en } from "./en";

export const fr: Translation<typeof en> = {};
