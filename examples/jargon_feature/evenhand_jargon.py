"""Finds office jargon. Once installed: `evenhand run jargon --text "Let's leverage our synergies."`."""

import re
from collections.abc import Iterator, Sequence

from langgraph.graph import StateGraph

from evenhand import Document, Evaluation, Feature, Finding, Result, Run, Workflow, WorkflowState

PLAIN_WORDS = {"leverage": "use", "synergies": "shared gains", "going forward": "from now on"}
JARGON_WORD = re.compile(rf"\b(?:{'|'.join(PLAIN_WORDS)})\b", re.IGNORECASE | re.ASCII)


class JargonResult(Result):
    @property
    def needs_action(self) -> bool:
        return bool(self.findings)


def jargon_in(document: Document) -> Iterator[Finding]:
    for match in JARGON_WORD.finditer(document.text):
        yield Finding.at(
            document,
            "text",
            *match.span(),
            type="jargon",
            severity="low",
            explanation="Many readers will not know what this means.",
            suggestion=PLAIN_WORDS[match[0].lower()],
            source="jargon",
        )


def find_jargon(state: WorkflowState) -> dict[str, list[JargonResult]]:
    return {"results": [JargonResult.of(each, findings=list(jargon_in(each))) for each in state["documents"]]}


def evaluate(run: Run, results: Sequence[JargonResult]) -> list[Evaluation]:
    return [
        Evaluation.of_checks({"a finding offers no plain word": all(found.suggestion for found in result.findings)})
        for result in results
    ]


graph = StateGraph(WorkflowState).add_node(find_jargon).set_entry_point("find_jargon").compile()

JARGON = Feature("jargon", [Workflow("jargon", graph)], JargonResult, evaluate)
