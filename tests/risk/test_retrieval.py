"""The index and the embedders."""

import json

import numpy as np
import pytest

from evenhand.tools.embedder.local import FakeEmbedder
from evenhand.tools.embedder.pooling import embed_whole
from evenhand.tools.index.flat import FaissIndex
from evenhand.tools.index.protocol import Collection
from tests.llm.mock_server import Fail, MockServer, Raw
from tests.risk.systems import HIRING

VECTORS = np.eye(4, dtype=np.float32)
QUERY = np.array([0.1, 0.8, 0.5, 0.3], np.float32)
PERSONAL = f"{HIRING} Write to odile.martin@example.org or call 06 12 34 56 78."


def test_the_index_is_built_once_for_each_key_and_again_when_damaged(tmp_path):
    builds = []

    def nearest(key, **limits):
        collection = Collection(key, lambda: builds.append(key) or VECTORS)
        return [number for number, _ in FaissIndex(tmp_path).search(collection, QUERY, 3, **limits)]

    assert nearest("a") == [1, 2, 3]
    assert nearest("a", among=[0, 3]) == [3, 0]
    assert builds == ["a"]
    (path,) = tmp_path.iterdir()
    path.write_bytes(path.read_bytes()[:20])
    assert nearest("a") == nearest("b") == [1, 2, 3]
    assert builds == ["a", "a", "b"]


def test_a_long_text_is_embedded_whole():
    long, short = embed_whole(["alpha " * 50 + "omega " * 50, "omega"], 60, FakeEmbedder().embed)
    assert long @ short == pytest.approx(0.5**0.5, abs=0.01)


def test_the_fake_embedder_is_declared_and_leaves_the_heads_alone(engine, make_engine, tmp_path):
    real, fake = (
        engine.assess_risk(HIRING),
        make_engine(embedding_provider="fake", cache_dir=tmp_path).assess_risk(HIRING),
    )
    assert (fake.status, fake.metadata.mock_components, real.metadata.mock_components) == ("success", ["embedder"], [])
    assert fake.embedding != real.embedding
    assert fake.eu_ai_act == real.eu_ai_act


def embeddings(request):
    vectors = FakeEmbedder().embed(request.body["input"]).tolist()
    data = [{"object": "embedding", "index": at, "embedding": vector} for at, vector in enumerate(vectors)]
    return Raw(json.dumps({"object": "list", "model": "m", "data": data[::-1]}).encode(), "application/json")


def with_openai(make_engine, server, **more):
    return make_engine(embedding_provider="openai", openai_base_url=f"{server.url}/v1", openai_api_key="k", **more)


def test_openai_gets_masked_text_only(make_engine):
    with MockServer(embeddings) as server:
        (vector,) = with_openai(make_engine, server).tools.embedder.embed([PERSONAL])
    (request,) = server.requests
    assert (request.path, request.body["dimensions"]) == ("/v1/embeddings", 384)
    assert "[EMAIL_1]" in server.sent
    assert "odile" not in server.sent
    assert "34 56" not in server.sent
    assert vector == pytest.approx(FakeEmbedder().embed(request.body["input"])[0], abs=1e-6)


def test_openai_gets_nothing_when_names_cannot_be_masked(make_engine, rules_only):
    with MockServer(embeddings) as server:
        result = with_openai(make_engine, server, tools={"masking": rules_only.tools.masking}).assess_risk(PERSONAL)
    assert (server.requests, result.status) == ([], "partial")
    assert "names cannot be masked" in result.errors[0]


def test_our_embedder_answers_when_openai_fails(engine, make_engine):
    with MockServer(Fail(401)) as server:
        result = with_openai(make_engine, server).assess_risk(HIRING)
    assert (result.status, result.errors, result.not_checked) == (
        "partial",
        ["the openai embedder failed: 401"],
        ["chosen_embedder"],
    )
    assert result.risks == engine.assess_risk(HIRING).risks


def test_a_key_alone_sends_nothing(make_engine):
    with MockServer(embeddings) as server:
        result = make_engine(openai_base_url=f"{server.url}/v1", openai_api_key="k").assess_risk(HIRING)
    assert (server.requests, result.status) == ([], "success")
