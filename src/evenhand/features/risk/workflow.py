"""The risk workflow: embed and screen, retrieve risks, retrieve actions, join, format and save."""

from dataclasses import dataclass, field
from typing import Any

from evenhand.core.errors import describe
from evenhand.features.reading import TEXT_TOOLS, read_documents
from evenhand.features.risk import consulting
from evenhand.features.risk.act import data_version
from evenhand.features.risk.catalogue import Catalogue, load_catalogue
from evenhand.features.risk.cues import find_statements
from evenhand.features.risk.heads import packaged_heads
from evenhand.features.risk.pages import html_table
from evenhand.features.risk.profile import Profile, profile_of
from evenhand.features.risk.ranking import Chosen, Ranked, choose_actions, rank_risks
from evenhand.features.risk.register import recommendations_of, risk_of
from evenhand.features.risk.result import RiskResult
from evenhand.features.risk.retrieval import Query, queries
from evenhand.features.risk.tables import save_csv
from evenhand.features.risk.tiering import screen
from evenhand.features.risk.wording import wording
from evenhand.features.shape import Workflow, WorkflowState, pipeline


@dataclass
class Assessment:
    """The work in progress on one described system."""

    profile: Profile
    query: Query | None
    result: RiskResult
    risks: list[Ranked] = field(default_factory=list)
    actions: dict[str, list[Chosen]] = field(default_factory=dict)


class RiskState(WorkflowState):
    catalogue: Catalogue
    assessments: list[Assessment]
    """Only for the documents that describe a system."""


def embed(state: RiskState) -> dict[str, Any]:
    run = state["run"]
    catalogue = load_catalogue(run.settings.risk_catalogue)
    reads = read_documents(run, state["documents"])
    statements = find_statements(run, reads)
    profiles = [profile_of(read, own, packaged_heads()) for read, own in zip(reads, statements, strict=True)]
    found, problem = queries(run, catalogue, profiles)
    results, assessments = [], []
    for profile, query in zip(profiles, found, strict=True):
        result = RiskResult.of(profile.read.document, embedding=query.vector.tolist() if query else None)
        profile.read.record_on(result, "implicit_risks")
        result.metadata.versions.rules = f"{data_version()}+{catalogue.version}"
        if problem:
            result.degrade(problem, "chosen_embedder" if query else "retrieval")
        result.eu_ai_act = screen(profile)
        if profile.parts:
            assessments.append(Assessment(profile, query, result))
            if profile.is_doubtful:
                result.warnings.append(wording("act", profile.read.language)["doubtful"])
        else:
            result.warnings.append(result.eu_ai_act.reason)
        results.append(result)
    return {"catalogue": catalogue, "assessments": assessments, "results": results}


def retrieve_risks(state: RiskState) -> dict[str, Any]:
    run, assessments = state["run"], state["assessments"]
    top_k = run.options.top_k or run.settings.risk_top_k
    rankings = [rank_risks(state["catalogue"], one.profile, one.query) for one in assessments]
    if assessments and run.llm.enabled:
        rankings = consulting.rerank(run, [(one.profile, one.result) for one in assessments], rankings, top_k)
    for one, ranking in zip(assessments, rankings, strict=True):
        one.risks = ranking[:top_k]
    return {}


def retrieve_actions(state: RiskState) -> dict[str, Any]:
    count = state["run"].options.rmf_per_risk
    for one in state["assessments"]:
        one.actions = choose_actions(state["catalogue"], one.profile, one.query, one.risks, count)
    return {}


def join(state: RiskState) -> dict[str, Any]:
    run, assessments = state["run"], state["assessments"]
    for one in assessments:
        result, language = one.result, one.profile.read.language
        result.risks = [risk_of(risk, rank, one.profile, result.eu_ai_act.tier) for rank, risk in enumerate(one.risks)]
        result.rmf_recommendations = {r.id: recommendations_of(r, one.actions[r.id], language) for r in result.risks}
    if assessments and run.llm.enabled:
        consulting.tailor(run, [(one.profile, one.result) for one in assessments])
    return {}


def format_and_save(state: RiskState) -> dict[str, Any]:
    run = state["run"]
    for result in state["results"]:
        result.html_table = html_table(result)
        if run.options.save_csv:
            try:
                result.csv_path = str(save_csv(result, run.settings.output_dir, run.events.run_id))
            except OSError as error:
                result.degrade(f"the CSV was not saved: {describe(error)}", "csv")
    return {}


RISK_WORKFLOW = Workflow(
    "risk",
    pipeline(RiskState, embed, retrieve_risks, retrieve_actions, join, format_and_save),
    needs=(*TEXT_TOOLS, "rules"),
    uses=("encoder", "embedder", "index"),
)
