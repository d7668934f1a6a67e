import { List, Text } from "@mantine/core";
import { useTranslation } from "react-i18next";
import type { AnyResult, Schemas } from "../../../api/types";
import { Coverage } from "../../../components/Coverage";
import { labelOf } from "../../../lib/labels";
import { ActScreening } from "./ActScreening";
import { Fact, Passage } from "./Parts";
import { productOf } from "./product";
import { RiskChart } from "./RiskChart";

/** What a result says besides its findings. Where the text is `editable`, a rewrite is applied and not shown. */
export function Outcome({ result, editable }: { result: AnyResult; editable: boolean }) {
  const { t } = useTranslation("review");
  if (result.status === "failed") return <Coverage result={result} />;
  const product = productOf(result);
  const kind = "translated" in result ? "translated" : "anonymized_text" in result ? "masked" : "mended";
  const showsProduct = product && product !== result.text && (kind !== "mended" || !editable);
  return (
    <>
      <Coverage result={result} />
      {"risks" in result && <ActScreening act={result.eu_ai_act} />}
      {"risks" in result && <RiskChart risks={result.risks} />}
      {"category" in result && <Judgement result={result} />}
      {"summary" in result && result.summary && <Fact label={t("outcome.summary")}>{result.summary}</Fact>}
      {showsProduct && <Passage label={t(`outcome.${kind}`)} text={product} />}
    </>
  );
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
