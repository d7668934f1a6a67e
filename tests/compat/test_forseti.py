"""Programs written for Forseti."""

import asyncio
import json
from asyncio import run

import pytest
from click.testing import CliRunner

from evenhand import EvenhandError
from evenhand.compat import (
    CATEGORIES,
    AnonymizationFeature,
    BatchItem,
    CompletionResponse,
    FeatureBase,
    ForsetiAgent,
    LLMProvider,
    TranslationFeature,
    ValidationResult,
    get_config,
    get_provider,
)
from evenhand.compat.__main__ import main
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.llm.protocol import Completion
from tests.llm.mock_server import MockServer
from tests.tracing.loopback import Loopback

TITLE, BODY = "Logements pour les saisonniers", "Je propose de construire des logements à loyer modéré près du port."
INSULT = "Le maire est un connard. Écrivez-moi : yann@exemple.fr"


class Own(LLMProvider):
    name, model = "own", "own-1"

    def __init__(self, reply):
        self.reply, self.calls = reply, []

    async def complete(self, messages, temperature=0.7, max_tokens=None, json_mode=False):
        self.calls.append((messages, json_mode, asyncio.get_running_loop()))
        if isinstance(self.reply, Exception):
            raise self.reply
        return CompletionResponse(self.reply, self.model, {"prompt_tokens": 5, "completion_tokens": 2})


class Contact(FeatureBase):
    @property
    def name(self):
        return "contact"

    @property
    def prompt(self):
        return "Give as JSON the contact in: {body}"

    async def execute(self, provider, system_prompt, body, **kwargs):
        data = await self._get_json_response(provider, system_prompt, self.format_prompt(body=body))
        return self._safe_parse(data, {"contact": None, "urgent": False})


def test_validate_combines_charter_and_category():
    agent = ForsetiAgent()
    result = run(agent.validate(title=TITLE, body=BODY, category="logement"))
    charter, sorting = run(agent.validate_charter(TITLE, BODY)), run(agent.classify_category(TITLE, BODY, "logement"))
    assert (result.is_valid, result.category, result.original_category) == (True, "logement", "logement")
    assert result.reasoning == f"Charter: {charter.reasoning} | Category: {sorting.reasoning}"
    assert result.confidence == min(charter.confidence, sorting.confidence)
    assert json.loads(json.dumps(result.to_dict()))["category"] in CATEGORIES
    assert len(CATEGORIES) == 7


def test_spam_keeps_the_category_that_forsetis_callers_count_on():
    agent, spam = ForsetiAgent(), "Gagnez 500 € par jour depuis chez vous, cliquez ici : www.gains.example"
    results = [run(agent.validate("", spam)), *run(agent.validate_batch([{"id": "1", "title": "", "body": spam}]))]
    assert all(not result.is_valid and result.category in CATEGORIES for result in results)


def test_a_contribution_costs_one_call():
    provider = FakeProvider({"category": "logement"}, trusted=True)
    assert run(ForsetiAgent(provider).validate(TITLE, BODY)).status == "success"
    assert len(provider.calls) == 1


def test_a_failing_provider_approves_no_insult():
    provider = Own(ConnectionError())
    result = run(ForsetiAgent(provider=provider).validate("Avis", INSULT))
    assert (result.is_valid, result.status) == (False, "partial")
    assert result.violations
    assert provider.calls
    assert "yann@" not in repr(provider.calls)


def test_an_unreadable_contribution_is_not_valid():
    result = run(ForsetiAgent().validate("", None, "culture"))
    assert (result.is_valid, result.status, result.category) == (False, "failed", "culture")
    assert "neither a text nor a title" in result.reasoning


def test_a_batch_keeps_ids_and_order():
    items = [BatchItem(id="b", title="Avis", body=INSULT), {"id": 7, "title": TITLE, "body": BODY}]
    results = run(ForsetiAgent().validate_batch(items))
    assert [(result.id, result.is_valid) for result in results] == [("b", False), ("7", True)]
    assert run(ForsetiAgent().validate_batch([])) == []


def test_wording_needs_to_be_enabled():
    with pytest.raises(KeyError):
        run(ForsetiAgent().correct_wording("Bancs", "Il faut des des bancs."))
    result = run(ForsetiAgent(enable_wording=True).correct_wording("Bancs", "Il faut des des bancs."))
    assert (result.original, result.corrected) == ("Bancs\n\nIl faut des des bancs.", "Bancs\n\nIl faut des bancs.")
    assert result.changes


def test_features_are_registered_run_together_and_removed():
    agent = ForsetiAgent()
    agent.register_feature(AnonymizationFeature())
    with pytest.raises(ValueError, match="already registered"):
        agent.register_feature(AnonymizationFeature())
    results = run(agent.execute_all(title=TITLE, body=BODY))
    assert list(results) == list(agent.features) == ["charter_validation", "category_classification", "anonymization"]
    assert results["charter_validation"].is_valid
    assert "text" in results["anonymization"]["error"]
    agent.unregister_feature("anonymization")
    with pytest.raises(KeyError):
        run(agent.execute_feature("anonymization", text=BODY))


def test_a_replaced_feature_is_the_one_that_validate_uses():
    class Strict(FeatureBase):
        name = "charter_validation"

        async def execute(self, provider, system_prompt, **kwargs):
            return ValidationResult(is_valid=False, violations=["closed"])

    agent = ForsetiAgent()
    agent.unregister_feature("charter_validation")
    agent.register_feature(Strict())
    assert run(agent.validate(TITLE, BODY)).violations == ["closed"]


def test_anonymization_runs_without_an_agent():
    result = run(AnonymizationFeature().execute(provider=get_provider(), system_prompt="", text=INSULT))
    assert result.anonymized_text == INSULT.replace("yann@exemple.fr", "[EMAIL_1]")
    (entity,) = result.entities
    assert (entity.placeholder, entity.anonymized, entity.entity_type) == ("[EMAIL_1]", "[EMAIL_1]", "EMAIL")
    assert result.original_text[entity.start_pos : entity.end_pos] == result.entity_mapping["[EMAIL_1]"]


def test_translation_succeeds_or_gives_no_text(monkeypatch, tmp_path):
    monkeypatch.setenv("EVENHAND_TRANSLATION_MODEL", str(tmp_path))
    parts = {"constat": "Le port est sale.", "idees": "Des poubelles."}
    provider = FakeProvider({"title": "The harbour is dirty.", "text": "Some bins."}, trusted=True)
    result = run(TranslationFeature().execute(provider, "", **parts))
    assert (result.translated_constat, result.translated_idees) == ("The harbour is dirty.", "Some bins.")
    assert result.success
    failed = run(TranslationFeature().execute(get_provider(), "", **parts))
    assert (failed.success, failed.translated_constat, failed.original_constat) == (False, "", parts["constat"])


def test_a_programs_own_feature_and_provider_meet_through_the_mask_on_its_own_loop():
    provider = Own('```json\n{"contact": "[EMAIL_1]"}\n```')
    agent = ForsetiAgent(provider=provider)
    agent.register_feature(Contact())

    async def program():
        return await agent.execute_feature("contact", body=INSULT), asyncio.get_running_loop()

    result, loop = run(program())
    assert result == {"contact": "yann@exemple.fr", "urgent": False}
    ((messages, json_mode, called_on),) = provider.calls
    assert "yann@" not in repr(messages)
    assert (json_mode, called_on) == (True, loop)
    assert ForsetiAgent().provider.name == "none"


def test_a_feature_that_needs_a_provider_says_so():
    with pytest.raises(EvenhandError, match="no language model is named"):
        run(ForsetiAgent().complete("Bonjour"))


def test_forsetis_variables_choose_a_real_provider(monkeypatch):
    with MockServer({"category": "logement"}) as server:
        monkeypatch.setenv("OLLAMA_HOST", server.settings("ollama")["llm_base_url"])
        monkeypatch.setenv("OLLAMA_MODEL", "small:1b")
        agent = ForsetiAgent(provider_name="ollama")
        assert run(agent.classify_category(TITLE, BODY)).status == "success"
    assert agent.provider.model == "small:1b"
    assert "small:1b" in server.sent
    with pytest.raises(ValueError, match="unknown provider"):
        ForsetiAgent(provider_name="oracle")


def test_the_configuration_has_forsetis_names(monkeypatch):
    monkeypatch.setenv("GEMINI_API_KEY", "a-key")
    assert (get_config().default_provider, get_config().effective_google_key) == ("none", "a-key")
    monkeypatch.setenv("DEFAULT_PROVIDER", "claude")
    monkeypatch.setenv("GEMINI_RATE_LIMIT", "12")
    assert (get_config().default_provider, get_config().gemini_rate_limit) == ("claude", 12)
    assert "a-key" not in repr(get_config())


def test_a_programs_own_tracer_gets_masked_text():
    class Tracer:
        def trace(self, **given):
            traces.append(given)

    traces = []
    run(ForsetiAgent(tracer=Tracer()).validate("Avis", INSULT))
    assert traces[0]["input"]["body"].endswith("[EMAIL_1]")
    assert traces[0]["output"]["is_valid"] is False
    assert "yann@" not in repr(traces)


def test_a_programs_own_feature_is_traced_with_its_calls(make_engine):
    with Loopback() as collector:
        provider = FakeProvider(Completion("{}", 9, 1), trusted=True)
        engine = make_engine({"llm": provider}, tracing_enabled=True, otlp_endpoint=collector.url)
        agent = ForsetiAgent(engine=engine)
        agent.register_feature(Contact())
        run(agent.execute_feature("contact", body=BODY))
        assert engine.tools.tracing.flush(60)
    assert collector.span("chat fake").trace == collector.span("contact").trace
    assert collector.span("chat fake").attributes["gen_ai.usage.input_tokens"] == 9


@pytest.mark.parametrize(("more", "status"), [([BODY], 0), ([INSULT, "--json"], 1), ([BODY, "--provider", "x"], 2)])
def test_the_command_line(more, status):
    done = CliRunner().invoke(main, ["--title", TITLE, "--body", *more])
    assert done.exit_code == status
    assert ["Valid: True", '"is_valid": false', "unknown provider"][status] in done.output
