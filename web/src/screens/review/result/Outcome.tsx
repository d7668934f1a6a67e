import { List, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useTranslation } from "react-i18next";
import type { AnyResult, Schemas } from "../../../api/types";
import { Coverage } from "../../../components/Coverage";
import { labelOf } from "../../../lib/labels";
import { ActScreening } from "./ActScreening";
import { Fact, Passage } from "./Parts";
import { productOf } from "./product";
import { RiskChart } from "./RiskChart";

interface Props {
  result?: AnyResult;
  /** A rewrite is then applied to the text, and not shown beside it. */
  editable: boolean;
  /** The findings. */
  children: ReactNode;
}

/** What a result says around its findings. */
export function Outcome({ result, editable, children }: Props) {
  return (
    <>
      {result && <Coverage result={result} />}
      {result && result.status !== "failed" && <Conclusion result={result} />}
      {children}
      {result && !editable && <Rewrite result={result} />}
      {result && <Summary result={result} />}
    </>
  );
}

function Conclusion({ result }: { result: AnyResult }) {
  const { t } = useTranslation("review");
  if ("category" in result) return <Judgement result={result} />;
  if ("translated" in result)
    return result.translated && <Passage label={t("outcome.translated")} text={result.translated} />;
  if ("anonymized_text" in result && result.anonymized_text && result.findings.length) {
    return <Passage label={t("outcome.masked")} text={result.anonymized_text} />;
  }
  if (!("risks" in result)) return null;
  return (
    <>
      <ActScreening act={result.eu_ai_act} />
      <RiskChart risks={result.risks} />
    </>
  );
}

function Rewrite({ result }: { result: AnyResult }) {
  const { t } = useTranslation("review");
  const mended = "rewritten" in result || "corrected" in result ? productOf(result) : null;
  return mended && mended !== result.text && <Passage label={t("outcome.mended")} text={mended} />;
}

function Summary({ result }: { result: AnyResult }) {
  const { t } = useTranslation("review");
  return "summary" in result && result.summary && <Fact label={t("outcome.summary")}>{result.summary}</Fact>;
}

function Judgement({ result }: { result: Schemas["ValidationResult"] | Schemas["CategoryResult"] }) {
  const { t } = useTranslation("review");
  const encouraged = "verdict" in result ? result.encouraged_aspects : [];
  return (
    <>
      <Text size="sm">{result.reasoning}</Text>
      {result.category && <Fact label={t("outcome.category")}>{labelOf({}, result.category)}</Fact>}
      {encouraged.length > 0 && (
        <Fact label={t("outcome.encouraged")}>
          <List size="sm">
            {encouraged.map((aspect) => (
              <List.Item key={aspect}>{aspect}</List.Item>
            ))}
          </List>
        </Fact>
      )}
    </>
  );
}
