import { en as commonEn } from "./en";
import { fr as commonFr } from "./fr";
import { withFrenchSpacing } from "./spacing";
import { en as batchesEn } from "../screens/batches/en";
import { fr as batchesFr } from "../screens/batches/fr";
import { en as chartersEn } from "../screens/charters/en";
import { fr as chartersFr } from "../screens/charters/fr";
import { en as overviewEn } from "../screens/overview/en";
import { fr as overviewFr } from "../screens/overview/fr";
import { en as queueEn } from "../screens/queue/en";
import { fr as queueFr } from "../screens/queue/fr";
import { en as reviewEn } from "../screens/review/en";
import { fr as reviewFr } from "../screens/review/fr";
import { en as runsEn } from "../screens/runs/en";
import { fr as runsFr } from "../screens/runs/fr";
import { en as settingsEn } from "../screens/settings/en";
import { fr as settingsFr } from "../screens/settings/fr";

export const resources = {
  en: {
    common: commonEn,
    batches: batchesEn,
    charters: chartersEn,
    overview: overviewEn,
    queue: queueEn,
    review: reviewEn,
    runs: runsEn,
    settings: settingsEn,
  },
  fr: withFrenchSpacing({
    common: commonFr,
    batches: batchesFr,
    charters: chartersFr,
    overview: overviewFr,
    queue: queueFr,
    review: reviewFr,
    runs: runsFr,
    settings: settingsFr,
  }),
};
