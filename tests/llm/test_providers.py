"""Each provider through its real SDK, against a server that speaks its wire format."""

import base64
import json
import sys

import pytest

from evenhand.core.errors import ConfigurationError, InputError
from evenhand.core.settings import load_settings
from evenhand.tools.llm.endpoints import endpoint
from evenhand.tools.llm.protocol import Image, Message
from evenhand.tools.llm.sdks import build_model
from tests.llm.asking import PERSONAL, SIGNATURE, ask
from tests.llm.mock_server import INPUT_TOKENS, KEY, OUTPUT_TOKENS, PROVIDERS, Fail, Hang, MockServer, Raw, Say

pytestmark = pytest.mark.filterwarnings("error::UserWarning")

GOOD = {"words": ["banc"]}
# The path, the header that holds the key, and where the schema and the longest reply stand in the body.
WIRE = {
    "openai": ("/v1/chat/completions", "authorization", "response_format.json_schema.schema", "max_completion_tokens"),
    "ollama": ("/v1/chat/completions", "authorization", "response_format.json_schema.schema", "max_tokens"),
    "mistral": ("/v1/chat/completions", "authorization", "tools.0.function.parameters", "max_tokens"),
    "anthropic": ("/v1/messages", "authorization", "output_config.format.schema", "max_tokens"),
    "gemini": (
        "/v1beta/models/gemini-3.5-flash-lite:generateContent",
        "x-goog-api-key",
        "generationConfig.responseJsonSchema",
        "generationConfig.maxOutputTokens",
    ),
}


def at(body, path):
    for step in path.split("."):
        body = body[int(step) if step.isdigit() else step]
    return body


@pytest.mark.parametrize("provider", PROVIDERS)
class TestEachProvider:
    @pytest.fixture
    def connect(self, make_engine, server, provider):
        return lambda **settings: make_engine(**server.settings(provider) | {"llm_trusted": "none"} | settings)

    def test_success_and_what_is_sent(self, connect, server, provider):
        server.script({"words": ["[TELEPHONE_1]"]})
        answer = ask(connect(llm_max_tokens=321), f"Un banc. {SIGNATURE}")
        assert answer.value.words == ["06 12 34 56 78"]
        assert (answer.provider, answer.tokens_used) == (provider, INPUT_TOKENS + OUTPUT_TOKENS)
        (request,) = server.requests
        path, key_header, schema, max_tokens = WIRE[provider]
        assert request.path.partition("?")[0] == path
        assert request.headers[key_header].removeprefix("Bearer ") == KEY
        assert list(at(request.body, schema)["properties"]) == ["words"]
        assert at(request.body, max_tokens) == 321
        assert all(part in server.sent for part in (answer.model, "List the words.", "Un banc."))
        assert not [data for data in PERSONAL if data in server.sent]

    def test_a_rate_limit_is_waited_out_for_as_long_as_it_says(self, connect, server):
        server.script(Fail(429, wait=1), GOOD)
        assert ask(connect()).value.words == ["banc"]
        first, second = server.requests
        assert second.at - first.at >= 1

    def test_a_wait_past_the_deadline_fails_at_once_and_holds_for_later_questions(self, connect, server):
        server.script(Fail(429, wait=900), GOOD)
        engine = connect()
        assert all("rate limited" in ask(engine, text).error for text in ("Un banc.", "Un arbre."))
        assert len(server.requests) == 1

    def test_a_server_error_is_retried_by_us_alone(self, connect, server, provider):
        server.script(Fail(529 if provider == "anthropic" else 503))
        assert "unavailable (HTTP 5" in ask(connect(llm_max_retries=1)).error
        assert len(server.requests) == 2

    def test_a_time_out(self, connect, server):
        server.script(Hang())
        assert "no answer in 0.3 seconds" in ask(connect(llm_timeout_seconds=0.3)).error
        assert len(server.requests) <= 1

    def test_a_wrong_key_is_not_retried_nor_repeated_in_the_error(self, connect, server):
        server.script(Fail(401, message=f"Incorrect key: {KEY}"))
        error = ask(connect()).error
        assert "check the key" in error
        assert KEY not in error
        assert len(server.requests) == 1

    @pytest.mark.parametrize("garbage", [Raw(b"<h1>Sign in to the Wi-Fi</h1>"), Raw(b"{}", "application/json")])
    def test_garbage_is_a_failure(self, connect, server, garbage):
        server.script(garbage)
        answer = ask(connect(llm_max_retries=0))
        assert answer.value is None
        assert answer.error

    @pytest.mark.parametrize("bad", [Say("I cannot help with that.", "refusal"), Say(json.dumps(GOOD), "length")])
    def test_a_refused_or_cut_reply_is_asked_for_once_more(self, connect, server, bad):
        engine = connect(llm_cache_enabled=False)
        server.script(bad, GOOD)
        assert ask(engine).value.words == ["banc"]
        assert "could not be used" in json.dumps(server.requests[1].body)
        server.script(bad)
        assert "on a second try too" in ask(engine).error
        assert len(server.requests) == 2

    def test_a_picture_goes_with_the_question(self, connect, server):
        server.script(GOOD)
        picture = Image(b"\x89PNG stand-in", "image/png", redacted=True)
        assert ask(connect(llm_vision=True), images=[picture]).value
        assert base64.b64encode(picture.data).decode().rstrip("=") in server.sent

    def test_a_conversation_in_free_text(self, connect, server):
        server.script("Bonjour [EMAIL_1]")
        turns = [("system", "Sois bref."), ("user", SIGNATURE), ("assistant", "Oui ?"), ("user", "Salue-moi.")]
        answer = connect().tools.llm.chat([Message(*turn) for turn in turns], str)
        assert answer.value == "Bonjour j.kerbrat@example.org"
        assert all(part in server.sent for part in ("Sois bref.", "Oui ?", "Salue-moi."))
        assert not [data for data in PERSONAL if data in server.sent]

    def test_the_default_model_is_not_being_retired(self, provider):
        model = build_model(endpoint(provider, load_settings(), first=True))
        assert model.profile.get("deprecation") is None

    def test_a_missing_sdk_names_the_extra(self, connect, provider, monkeypatch):
        monkeypatch.setitem(sys.modules, "evenhand.tools.llm.sdks", None)
        assert f"pip install 'evenhand[{provider}]'" in ask(connect()).error


def test_a_server_that_has_gone(make_engine):
    with MockServer({}) as server:
        engine = make_engine(**server.settings("openai"), llm_max_retries=0)
    assert ask(engine).error == "openai: it cannot be reached"


@pytest.mark.parametrize("provider", ["openai", "anthropic", "gemini", "mistral"])
def test_what_to_set_is_said_before_anything_is_sent(make_engine, provider):
    assert f"set {provider.upper()}_API_KEY" in make_engine(llm_provider=provider).tools.llm.problem()
    with_key = make_engine(llm_provider=provider, llm_api_key=KEY)
    assert "EVENHAND_LLM_LOCAL_ONLY" in with_key.tools.llm.problem()


def test_a_key_in_the_environment_sends_nothing(make_engine, server, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("FAIRSENSE_LLM_BASE_URL", f"{server.url}/v1")
    result = make_engine().validate("Un banc sur la place.")
    assert (result.status, result.metadata.llm_provider, server.requests) == ("success", None, [])


def test_one_call_can_name_a_provider_or_none(make_engine, server):
    server.script({"breaches": []})
    engine = make_engine(ollama_host=server.url)
    assert engine.validate("Un banc.", provider="local", temperature=0.7).metadata.llm_provider == "ollama"
    assert (server.requests[0].body["temperature"], server.requests[0].body["reasoning_effort"]) == (0.7, "none")
    assert not make_engine(**server.settings("openai")).validate("Un banc.", provider="none").metadata.escalated
    assert len(server.requests) == 1
    with pytest.raises(InputError, match="provider"):
        engine.validate("Un banc.", provider="skynet")
    with pytest.raises(ConfigurationError, match="openai"):
        make_engine(llm_provider="skynet")


def test_a_fallback_answers_and_is_not_given_the_first_ones_key(make_engine, server):
    server.script(Fail(500))
    with MockServer({"breaches": []}) as spare:
        settings = {"llm_fallbacks": "ollama", "ollama_host": spare.url, "llm_max_retries": 0}
        result = make_engine(**server.settings("mistral"), **settings).validate(f"Un banc. {SIGNATURE}")
    assert (result.status, result.metadata.llm_provider) == ("partial", "ollama")
    assert result.errors == ["mistral: it is unavailable (HTTP 500)"]
    assert KEY not in spare.sent
    assert "Kerbrat" in spare.sent
    assert "Kerbrat" not in server.sent


def test_a_proxy_in_the_environment_does_not_see_a_local_providers_texts(make_engine, server, monkeypatch):
    server.script(GOOD)
    with MockServer(Fail(502)) as proxy:
        monkeypatch.setenv("http_proxy", proxy.url)
        monkeypatch.setenv("no_proxy", "")
        assert ask(make_engine(**server.settings("ollama"))).value
    assert not proxy.requests


@pytest.mark.parametrize(
    ("name", "settings", "trusted"),
    [
        ("ollama", {}, True),
        ("ollama", {"ollama_host": "0.0.0.0"}, True),
        ("ollama", {"ollama_host": "[::1]:8080"}, True),
        ("ollama", {"ollama_host": "http://gpu.example.org:11434"}, False),
        ("ollama", {"ollama_host": "http://localhost.example.org"}, False),
        ("ollama", {"ollama_model": "gpt-oss:120b-cloud"}, False),
        ("ollama", {"llm_trusted": "none"}, False),
        ("openai", {"llm_base_url": "http://127.0.0.1:8080/v1"}, False),
        ("anthropic", {"llm_trusted": "claude, local"}, True),
    ],
)
def test_who_is_trusted(name, settings, trusted):
    assert endpoint(name, load_settings(**settings), first=True).trusted is trusted


def test_forsetis_variables_are_read(monkeypatch):
    given = {"DEFAULT_PROVIDER": "Claude", "CLAUDE_MODEL": "claude-x", "GOOGLE_API_KEY": KEY, "OLLAMA_HOST": ":9"}
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    settings = load_settings()
    assert endpoint(settings.llm_provider, settings, first=True).model == "claude-x"
    assert endpoint("gemini", settings, first=True).key == KEY
    assert endpoint("ollama", settings, first=True).url == "http://127.0.0.1:9/v1"
    assert KEY not in repr(settings)
