import { useTranslation } from "react-i18next";
import classes from "./ModePicker.module.css";
import { MODE_NAMES, MODES, type Mode } from "./modes";
import { dispatch } from "./store";

export function ModePicker({ mode }: { mode: Mode }) {
  const { t } = useTranslation("review");
  return (
    <div role="radiogroup" aria-label={t("mode")} className={classes.modes}>
      {MODE_NAMES.map((name) => {
        const Picture = MODES[name].icon;
        return (
          <label key={name} className={classes.mode}>
            <input
              type="radio"
              name="mode"
              checked={name === mode}
              onChange={() => dispatch({ type: "chose", choice: { mode: name } })}
            />
            <Picture size={18} stroke={1.7} />
            {t(`modes.${name}.name`)}
          </label>
        );
      })}
    </div>
  );
}
