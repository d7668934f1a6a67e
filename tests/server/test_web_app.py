import re

import pytest

from evenhand.server.routes import web_app


@pytest.fixture
def built(tmp_path, monkeypatch):
    folder = tmp_path / "web"
    (folder / "assets").mkdir(parents=True)
    (folder / "index.html").write_text('<meta property="csp-nonce" nonce="__CSP_NONCE__"><p>Étape')
    (folder / "assets/index-abc.js").write_text("export {};" * 100)
    (folder / "icon.svg").write_text("<svg/>")
    (tmp_path / "beside.txt").write_text("private")
    monkeypatch.setattr(web_app, "BUILT", folder)


@pytest.mark.usefixtures("built")
def test_the_page_needs_no_key_and_has_a_new_nonce_each_time(serve):
    api = serve(require_keys=True)
    pages = [api.get("/"), api.get("/")]
    nonces = [re.search(r'nonce="([\w-]{20,})"><p>Étape', page.text)[1] for page in pages]
    assert nonces[0] != nonces[1]
    policy = pages[0].headers["content-security-policy"]
    assert f"style-src 'self' 'nonce-{nonces[0]}';" in policy
    assert "script-src 'self';" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy
    assert pages[0].headers["cache-control"] == "no-store"
    assert api.get("/assets/index-abc.js").status_code == 200
    assert api.get("/v1/server").status_code == 401


@pytest.mark.usefixtures("built")
def test_assets_are_kept_for_good_and_the_icon_is_checked(api):
    script, icon = api.get("/assets/index-abc.js"), api.get("/icon.svg")
    assert "immutable" in script.headers["cache-control"]
    assert script.headers["content-type"].startswith("text/javascript")
    assert script.headers["content-encoding"] == "gzip"
    assert "content-encoding" not in api.get("/v1/features").headers
    assert icon.headers["cache-control"] == "no-cache"
    assert api.get("/icon.svg", headers={"If-None-Match": icon.headers["etag"]}).status_code == 304


@pytest.mark.usefixtures("built")
@pytest.mark.parametrize(
    "path", ["/index.html", "/assets/gone.js", "/assets/%2e%2e", "/assets/..%2f..%2fbeside.txt", "/a%00.svg", "/v1/no"]
)
def test_nothing_else_is_served_or_cached(api, path):
    answer = api.get(path)
    assert (answer.status_code, answer.headers["cache-control"]) == (404, "no-store")


def test_where_it_is_not_built_the_page_says_what_to_do(api, tmp_path, monkeypatch):
    monkeypatch.setattr(web_app, "BUILT", tmp_path / "absent")
    assert "npm run build" in api.get("/").text
    assert api.get("/assets/index-abc.js").status_code == 404
