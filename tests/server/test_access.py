import re

import pytest
from click.testing import CliRunner
from starlette.testclient import WebSocketDenialResponse

from evenhand.cli.keys import command as keys_command
from evenhand.core.errors import ConfigurationError
from evenhand.server.process import serve as serve_forever
from tests.server.processes import wait_until

OPEN = {"/v1/health", "/health", "/ready", "/$discovery/rest"}
COMMENT = {"comment": {"text": "Hello there."}, "requestedAttributes": {"TOXICITY": {}}}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"Host": "127.0.0.1:8000"}, 200),
        ({"Host": "[::1]:8000"}, 200),
        ({"Origin": "http://localhost:8000"}, 200),
        ({"Host": "rebound.example:8000", "Origin": "http://rebound.example:8000"}, 403),
        ({"Host": "localhost.example"}, 403),
        ({"Host": "[oops"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://localhost:3000"}, 403),
        ({"Origin": "null"}, 403),
        ({"X-Forwarded-For": "a visitor"}, 401),
        ({"Authorization": "Bearer eh_wrong"}, 401),
    ],
)
def test_loopback_needs_no_key_but_is_closed_to_other_sites(api, headers, status):
    assert api.get("/v1/runs", headers=headers).status_code == status


def test_named_origins_may_call_and_a_wildcard_needs_keys(serve):
    api = serve(cors_origins="https://forum.example, *")
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    allowed = api.options("/v1/analyze", headers={"Origin": "https://forum.example", **asking})
    assert allowed.headers["access-control-allow-origin"] == "https://forum.example"
    assert api.get("/v1/runs", headers={"Origin": "https://other.example"}).status_code == 403


def test_a_public_name_needs_keys_and_refuses_other_names(serve):
    api = serve(allowed_hosts="review.example")
    site = {"Host": "review.example", "Origin": "https://review.example"}
    assert api.get("/v1/runs", headers=site).status_code == 401
    assert api.get("/v1/runs", headers=site | api.key()).status_code == 200
    assert api.get("/v1/runs", headers={"Host": "other.example"} | api.key()).status_code == 403


def test_another_address_is_refused_without_keys(make_engine, tmp_path):
    # An address kept for documentation, which could not be listened on even if the check were missing.
    with pytest.raises(ConfigurationError, match="evenhand keys create"):
        serve_forever(make_engine(home=tmp_path, host="192.0.2.1"))


def test_every_route_but_the_probes_needs_a_key(serve):
    api = serve(require_keys=True)
    for path, operations in api.get("/openapi.json").json()["paths"].items():
        for method in operations:
            status = api.request(method, re.sub(r"{\w+}", "x", path)).status_code
            assert (status == 401) == (path not in OPEN), (method, path)
    with pytest.raises(WebSocketDenialResponse) as raised, api.websocket_connect("ws://localhost/v1/stream/x"):
        pass
    assert raised.value.status_code == 401


def test_keys_are_created_listed_and_revoked_and_never_kept(serve, monkeypatch):
    api = serve(require_keys=True)
    monkeypatch.setenv("EVENHAND_HOME", str(api.service.settings.home))
    secret = CliRunner().invoke(keys_command, ["create", "The forum", "--role", "moderator"]).stdout.strip()
    key_id, role, rate, *_ = CliRunner().invoke(keys_command, ["list"]).stdout.splitlines()[1].split()
    assert (role, rate) == ("moderator", "600")
    assert api.get("/v1/server", headers={"Authorization": f"Bearer {secret}"}).json()["caller"] == "The forum"
    assert api.post("/v1alpha1/comments:analyze", params={"key": secret}, json=COMMENT).status_code == 200
    assert secret[-40:].encode() not in api.stored_bytes()
    assert CliRunner().invoke(keys_command, ["revoke", key_id]).exit_code == 0
    wait_until(lambda: api.get("/v1/server", params={"key": secret}).status_code == 401, pause=0.2)
    assert "no key has that id" in str(CliRunner().invoke(keys_command, ["revoke", "nothing"]).exception)


def test_a_client_sees_only_its_own(serve):
    api = serve(require_keys=True)
    owner, other, moderator, admin = (api.key(role) for role in ("client", "client", "moderator", "admin"))
    run = api.post("/v1/analyze", json={"content": "Mine."}, headers=owner).json()["run_id"]
    batch = api.submit(["Mine."], ["bias"], headers=owner)
    api.work()
    item = api.get(f"/v1/batches/{batch}/results", headers=owner).json()["items"][0]["id"]
    paths = [f"/v1/runs/{run}", f"/v1/runs/{run}/events", f"/v1/runs/{item}", f"/v1/batch/{batch}"]
    for path in (*paths, *(f"/v1/batches/{batch}{part}" for part in ("", "/results", "/file"))):
        assert [api.get(path, headers=key).status_code for key in (owner, other, moderator)] == [200, 404, 200], path
    for path in ("/v1/runs", "/v1/batches"):
        assert [api.get(path, headers=key).json()["total"] for key in (owner, other, moderator)] == [1, 0, 1]
    with (
        pytest.raises(WebSocketDenialResponse),
        api.websocket_connect(f"ws://localhost/v1/stream/{run}", headers=other),
    ):
        pass
    for path in (f"/v1/runs/{run}", f"/v1/batches/{batch}"):
        offered = [api.get(path, headers=key).json()["may_change"] for key in (owner, moderator, admin)]
        assert offered == [True, False, True]
        assert [api.post(f"{path}/cancel", headers=key).status_code for key in (other, moderator)] == [404, 403]
        assert [api.delete(path, headers=key).status_code for key in (other, moderator, admin)] == [404, 403, 204]
    edit = {"content": {"name": "Club", "community": "a club", "subject": "Chess."}}
    assert [api.put("/v1/charters/a", json=edit, headers=key).status_code for key in (moderator, admin)] == [403, 200]


def test_each_key_has_its_own_rate_and_each_client_its_own_error(serve):
    api = serve(require_keys=True)
    limited = api.key(rate_limit=2)
    assert [api.get("/v1/runs", headers=limited).status_code for _ in range(3)] == [200, 200, 429]
    assert api.get("/v1/runs", headers=api.key(rate_limit=2)).status_code == 200
    google = api.post("/v1alpha1/comments:analyze", json=COMMENT, headers=limited)
    assert google.json()["error"]["status"] == "RESOURCE_EXHAUSTED"
    assert 1 <= int(google.headers["retry-after"]) <= 60
    assert api.post("/v1/moderations", json={"input": "a"}).json()["error"]["code"] == "invalid_api_key"
