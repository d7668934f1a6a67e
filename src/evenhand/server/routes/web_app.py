"""The web app, as Vite built it. Its files hold no data, so they need no key."""

import secrets
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import HTMLResponse
from starlette.staticfiles import StaticFiles

BUILT = Path(__file__).parents[1] / "web"

_NONCE = "__CSP_NONCE__"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-{nonce}'; img-src 'self' data: blob:; "
    "font-src 'self'; connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_NOT_BUILT = f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>Evenhand</title>
<style nonce="{_NONCE}">main {{ font: 1rem/1.6 system-ui; max-width: 38rem; margin: 4rem auto; padding: 1rem }}</style>
<main>
<h1>The web app is not built</h1>
<p>The server is running and <a href="docs">its API</a> works. Building the app takes Node.js, with npm.</p>
<ul>
<li>If you installed Evenhand from a git URL, install Node.js, repeat the <code>pip install</code> with
<code>--force-reinstall --no-deps --no-cache-dir</code>, and restart the server.</li>
<li>In a checkout, run <code>npm ci &amp;&amp; npm run build</code> in <code>web/</code>, and reload this page.</li>
</ul>
</main>
</html>
"""

router = APIRouter(include_in_schema=False)


@router.api_route("/", methods=["GET", "HEAD"])
def app_page() -> HTMLResponse:
    """Never cached: it carries a nonce, and names the assets of this release."""
    try:
        page = (BUILT / "index.html").read_text("utf-8")
    except FileNotFoundError:
        page = _NOT_BUILT
    nonce = secrets.token_urlsafe(18)
    return HTMLResponse(page.replace(_NONCE, nonce), headers={"Content-Security-Policy": _POLICY.format(nonce=nonce)})


@router.api_route("/assets/{name}", methods=["GET", "HEAD"])
async def app_asset(name: str, request: Request) -> Response:
    """Each name holds a digest of the content."""
    return await _file(f"assets/{name}", request, "public, max-age=31536000, immutable")


@router.api_route("/{stem}.{suffix}", methods=["GET", "HEAD"])
async def app_file(stem: str, suffix: str, request: Request) -> Response:
    """Such as the icon, whose name stays the same."""
    if suffix == "html":
        raise HTTPException(404)
    return await _file(f"{stem}.{suffix}", request, "no-cache")


async def _file(path: str, request: Request, caching: str) -> Response:
    response = await StaticFiles(directory=BUILT, check_dir=False).get_response(path, request.scope)
    response.headers["Cache-Control"] = caching
    return response
