import {
  IconAbc,
  IconBook2,
  IconLanguage,
  IconPhoto,
  IconScale,
  IconShieldExclamation,
  IconSpy,
} from "@tabler/icons-react";

/** `live` modes are quick enough to check as one types. */
export const MODES = {
  text: { feature: "bias", icon: IconScale, live: true },
  image: { feature: "bias", icon: IconPhoto, live: false },
  risk: { feature: "risk", icon: IconShieldExclamation, live: false },
  charter: { feature: "validate", icon: IconBook2, live: true },
  anonymize: { feature: "anonymize", icon: IconSpy, live: true },
  correct: { feature: "correct", icon: IconAbc, live: true },
  translate: { feature: "translate", icon: IconLanguage, live: false },
} as const;

export type Mode = keyof typeof MODES;

export const MODE_NAMES = Object.keys(MODES) as Mode[];
