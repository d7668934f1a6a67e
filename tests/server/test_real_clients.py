"""Other people's clients against `evenhand serve`, with only the address changed."""

import json

import httplib2
import openai
import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.llm.mock_server import MockServer

INSULT = "Shut up, you worthless moron."
THANKS = "Thank you for your help, that was very kind."


@pytest.fixture(scope="module")
def analyze(server):
    client = discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey="the-old-google-key",
        discoveryServiceUrl=f"{server.url}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
        http=httplib2.Http(proxy_info=None),
    )

    def analyze(text, *attributes, **more):
        body = {"comment": {"text": text}, "requestedAttributes": {name: {} for name in attributes}, **more}
        return client.comments().analyze(body=body).execute()

    yield analyze
    client.close()


@pytest.fixture(scope="module")
def moderate(server):
    with openai.OpenAI(base_url=f"{server.url}/v1", api_key="sk-the-old-key", max_retries=0) as client:
        yield client.moderations.create


def toxicity(reply):
    return reply["attributeScores"]["TOXICITY"]["summaryScore"]["value"]


def test_perspective_tells_an_insult_from_thanks(analyze):
    reply = analyze(INSULT, "TOXICITY", "INSULT", "THREAT_EXPERIMENTAL", clientToken="mine")
    assert toxicity(reply) > 0.7
    assert toxicity(analyze(THANKS, "TOXICITY")) < 0.2
    assert set(reply["attributeScores"]) == {"TOXICITY", "INSULT", "THREAT_EXPERIMENTAL"}
    assert (reply["languages"], reply["detectedLanguages"], reply["clientToken"]) == (["en"], ["en"], "mine")


def test_perspective_spans_are_sentences_in_utf16_units(analyze):
    kind = "Thank you 🙂🙂 for your help."
    text = f"{kind} {INSULT}"
    spans = analyze(text, "TOXICITY", spanAnnotations=True)["attributeScores"]["TOXICITY"]["spanScores"]
    units = text.encode("utf-16-le")
    assert [units[2 * span["begin"] : 2 * span["end"]].decode("utf-16-le") for span in spans] == [kind, INSULT]
    assert spans[0]["score"]["value"] < 0.5 < spans[1]["score"]["value"]


def test_perspective_leaves_out_what_is_under_the_threshold_or_dropped(analyze):
    assert analyze(THANKS, requestedAttributes={"TOXICITY": {"scoreThreshold": 0.7}})["attributeScores"] == {}
    reply = analyze(THANKS, "TOXICITY", "FLIRTATION", "AFFINITY", dropUnsupportedAttributes=True)
    assert set(reply["attributeScores"]) == {"TOXICITY"}


GERMAN = "Wir brauchen dringend mehr Fahrradwege in unserer schönen Stadt, weil die Straßen gefährlich sind."
UNSUPPORTED = "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"


@pytest.mark.parametrize(
    ("text", "attributes", "more", "error_type", "languages"),
    [
        (" ", ["TOXICITY"], {}, "COMMENT_EMPTY", None),
        ("é" * 10_241, ["TOXICITY"], {}, "COMMENT_TOO_LONG", None),
        (THANKS, [], {}, "NO_REQUESTED_ATTRIBUTES", None),
        (THANKS, ["TOXICITE"], {}, "INVALID_REQUEST", None),
        (THANKS, ["TOXICITY"], {"comment": {"text": "<b>a</b>", "type": "HTML"}}, "INVALID_REQUEST", None),
        (THANKS, ["SEVERE_TOXICITY"], {}, UNSUPPORTED, {"detectedLanguages": ["en"]}),
        (GERMAN, ["TOXICITY"], {}, UNSUPPORTED, {"detectedLanguages": ["de"]}),
        (THANKS, ["TOXICITY"], {"languages": ["ja"]}, UNSUPPORTED, {"requestedLanguages": ["ja"]}),
    ],
    ids=range(8),
)
def test_perspectives_errors(analyze, text, attributes, more, error_type, languages):
    with pytest.raises(HttpError) as raised:
        analyze(text, *attributes, **more)
    error = json.loads(raised.value.content)["error"]
    assert (error["code"], error["status"], error["details"][0]["errorType"]) == (400, "INVALID_ARGUMENT", error_type)
    if languages:
        assert error["details"][0]["languageNotSupportedByAttributeError"] == {"attribute": attributes[0], **languages}


def test_moderation_flags_what_it_measures_and_names_the_rest(moderate):
    rude, kind, empty = moderate(input=[INSULT, THANKS, ""], model="omni-moderation-latest").results
    assert (rude.flagged, rude.categories.harassment, kind.flagged, empty.flagged) == (True, True, False, False)
    assert rude.category_scores.harassment > 0.7 > kind.category_scores.harassment
    categories = rude.categories.model_dump(by_alias=True)
    assert len(categories) == 13
    assert set(categories) - set(rude.not_checked) == {"harassment", "harassment/threatening", "hate"}
    assert all(categories[name] is False for name in rude.not_checked)


def test_moderation_fetches_no_picture_and_says_so(moderate):
    with MockServer("") as site:
        picture = {"type": "image_url", "image_url": {"url": f"{site.url}/poster.png"}}
        (result,) = moderate(input=[{"type": "text", "text": INSULT}, picture]).results
        assert result.flagged
        assert "image" in result.not_checked
        with pytest.raises(openai.BadRequestError, match="only text"):
            moderate(input=[picture])


def test_neither_stores_or_logs_anything(server, analyze, moderate):
    before = server.http.get("/v1/runs").json()["total"]
    analyze("A bandicoot wrote this.", "TOXICITY")
    moderate(input="A bandicoot wrote this.")
    assert server.http.get("/v1/runs").json()["total"] == before
    assert "POST /v1/moderations 200" in server.log
    for secret in (b"bandicoot", b"the-old-google-key", b"sk-the-old-key"):
        assert not any(secret in path.read_bytes() for path in server.home.iterdir())


def listen(server, run_id, **options):
    with connect(server.socket_url(run_id), proxy=None, **options) as socket:
        events = [json.loads(message) for message in socket]
    assert socket.close_code == 1000
    return events


def test_the_socket_sends_a_runs_events_and_sends_them_again(server):
    started = server.http.post("/v1/analyze/start", json={"content": "We want a young salesman."}).json()
    events = listen(server, started["run_id"])
    assert (events[0]["event"], events[-1]["event"]) == ("workflow_start", "analysis_complete")
    assert {tuple(event) for event in events} == {("run_id", "timestamp", "event", "level", "context")}
    assert {event["run_id"] for event in events} == {started["run_id"]}
    assert events[-1]["context"]["result"]["bias_result"]["bias_detected"] is True
    assert "salesman" not in json.dumps(events[:-1])
    assert listen(server, started["run_id"]) == events


def test_the_socket_ends_a_failed_run_with_its_error(server):
    run_id = server.http.post("/v1/analyze/start", json={"content": " "}).json()["run_id"]
    last = listen(server, run_id)[-1]
    assert (last["event"], last["level"]) == ("analysis_error", "error")
    assert "neither a text nor a title" in last["context"]["error_message"]


def test_the_socket_refuses_an_unknown_id_and_another_site(server):
    run_id = server.http.post("/v1/analyze", json={"content": "Hello."}).json()["run_id"]
    for wanted, options, status in (("nothing", {}, 404), (run_id, {"origin": "https://other.example"}, 403)):
        with pytest.raises(InvalidStatus) as raised:
            listen(server, wanted, **options)
        assert raised.value.response.status_code == status
    assert listen(server, run_id, origin=server.url)
    assert "ERROR" not in server.log
