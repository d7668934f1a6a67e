"""The result of a risk assessment. FairSense's fields keep their names and their capitals."""

from datetime import date
from typing import Literal, Self, get_args

from pydantic import BaseModel, ConfigDict, Field

from evenhand.core.document import Excerpt, FieldName
from evenhand.core.labels import quoted
from evenhand.core.result import Result
from evenhand.features.risk.wording import wording

Level = Literal["LOW", "MEDIUM", "HIGH"]
LEVELS: tuple[Level, ...] = get_args(Level)
Function = Literal["GOVERN", "MAP", "MEASURE", "MANAGE"]
Tier = Literal["prohibited", "high", "limited", "minimal", "unclear"]


class _Part(BaseModel):
    model_config = ConfigDict(use_attribute_docstrings=True)


class Quote(_Part):
    """Words of the description: `text_span` is `field[start_char:end_char]`."""

    field: FieldName
    text_span: str
    start_char: int
    end_char: int

    @classmethod
    def of(cls, excerpt: Excerpt) -> Self:
        return cls(field=excerpt.field, text_span=excerpt.text, start_char=excerpt.start, end_char=excerpt.end)


class Risk(_Part):
    id: str
    risk_name: str
    description: str
    subdomain: str
    """A code of MIT's taxonomy, such as "1.1"."""
    domain: str
    """The name of the subdomain's domain."""
    category: str
    """The subdomain's code and name: "6.5 > Governance failure"."""
    severity: Level
    severity_reason: str
    quote: Quote
    """The sentence that raised it."""
    score: float = Field(ge=0, le=1)
    """How well it fits the description. Not the chance that it happens."""
    rank: int
    """From 0."""
    text: str
    """The name and the description."""


class Recommendation(_Part):
    id: str
    risk_id: str
    function: Function
    nist_id: str
    """An AI RMF subcategory, such as "MEASURE 2.11", or an AI 600-1 action, such as "MS-2.11-001"."""
    action: str
    """The catalogue's wording."""
    tailored: str | None = None
    """The action as a provider put it for this system."""
    priority: Level
    score: float = Field(ge=0, le=1)
    rank: int
    text: str
    """The NIST id and the action."""


class Duty(_Part):
    article: str
    who: str
    duty: str
    applies_from: date


class Provision(_Part):
    """A provision of the Act that the description touches."""

    basis: str
    tier: Tier
    """Where it leads. An exception leads to minimal."""
    reason: str
    quote: Quote
    source: str
    """The rule's id, or `model`."""


class ActScreening(_Part):
    tier: Tier = "unclear"
    basis: str = ""
    """The article or annex point that decides the tier."""
    reason: str = ""
    quote: Quote | None = None
    """The words that the tier rests on. Null when it rests on their absence."""
    provisions: list[Provision] = Field(default_factory=list)
    """Every provision touched, the deciding one first."""
    duties: list[Duty] = Field(default_factory=list)
    question: str | None = None
    """What would settle an unclear tier, or could change another."""
    notice: str = ""
    """That this is a first screening, not legal advice."""


class RiskEvaluation(_Part):
    """The evaluator's opinion of the register that was returned."""

    score: float
    passed: bool
    justification: str
    issues: list[str]
    metadata: dict[str, float]
    suggested_changes: dict[str, int]


class RiskResult(Result):
    risks: list[Risk] = Field(default_factory=list)
    rmf_recommendations: dict[str, list[Recommendation]] = Field(default_factory=dict)
    """By risk id."""
    eu_ai_act: ActScreening = Field(default_factory=ActScreening)
    evaluation: RiskEvaluation | None = None
    html_table: str | None = None
    """A whole HTML page with FairSense's six columns."""
    csv_path: str | None = None
    """Set only with the option `save_csv`."""
    embedding: list[float] | None = None
    """The description's, from the embedder that retrieval used."""

    @property
    def outcome(self) -> str:
        return f"tier {self.eu_ai_act.tier}"

    def details(self) -> dict[str, str]:
        if self.status == "failed":
            return {}
        act, label = self.eu_ai_act, wording("label", self.metadata.language)
        shown = {
            label["act"]: f"{label[act.tier]}. {act.basis}. {act.reason}",
            label["rests_on"]: act.quote.text_span if act.quote else "",
            label["also"]: "\n".join(f"{other.basis}. {other.reason}" for other in act.provisions[1:]),
            label["question"]: act.question or "",
            label["duties"]: "".join(f"\n{d.applies_from}, {d.article}, {d.who}: {d.duty}" for d in act.duties),
        }
        for risk in self.risks:
            lines = [
                f"{risk.risk_name} [{risk.subdomain}, {risk.id}]",
                risk.description,
                f"{label[risk.severity]}. {risk.severity_reason}",
                f"{label['raised_by']} {quoted(risk.quote.text_span, self.metadata.language or 'en', 160)}",
                *(f"→ {i.nist_id}: {i.tailored or i.action}" for i in self.rmf_recommendations.get(risk.id, ())),
            ]
            shown[f"{label['risk']} {risk.rank + 1}"] = "\n".join(lines)
        shown[label["notice"]] = act.notice
        return {name: value for name, value in shown.items() if value}
