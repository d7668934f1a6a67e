import { NativeSelect } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useTranslation } from "react-i18next";
import { api, unwrap } from "../../api/client";
import { useServer } from "../../api/session";
import { useFormat } from "../../lib/format";
import type { Draft } from "./draft";
import { dispatch } from "./store";

const OFFLINE_TARGETS = ["en", "fr"];
const TARGETS = [...OFFLINE_TARGETS, "de", "es", "it", "nl", "pt", "pl", "ro", "uk", "tr", "ar", "zh"];

/** What a mode lets one choose besides the text. */
export function Choices({ draft }: { draft: Draft }) {
  return draft.mode === "translate" ? (
    <Target target={draft.target} />
  ) : (
    draft.mode !== "risk" && <Charter name={draft.charter} />
  );
}

function Target({ target }: { target: string }) {
  const { t } = useTranslation("review");
  const format = useFormat();
  const codes = useServer().llm_provider === "none" ? OFFLINE_TARGETS : TARGETS;
  return (
    <NativeSelect
      label={t("input.target")}
      maw={320}
      value={target}
      data={[
        { value: "", label: t("input.anyTarget") },
        ...codes.map((value) => ({ value, label: format.languageName(value) })),
      ]}
      onChange={(event) => dispatch({ type: "chose", choice: { target: event.currentTarget.value } })}
    />
  );
}

function Charter({ name }: { name: string }) {
  const { t } = useTranslation("review");
  const { data: charters = [] } = useQuery({
    queryKey: ["review", "charters"],
    queryFn: () => unwrap(api.GET("/v1/charters")),
  });
  if (charters.length < 2) return null;
  return (
    <NativeSelect
      label={t("input.charter")}
      maw={320}
      value={name}
      data={charters.map(({ name: value }) => ({
        value,
        label: value === "default" ? t("input.defaultCharter") : value,
      }))}
      onChange={(event) => dispatch({ type: "chose", choice: { charter: event.currentTarget.value } })}
    />
  );
}
