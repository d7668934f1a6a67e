"""The manual builds, and names only things that exist."""

import re
import subprocess
import sys

import pytest
from lxml import html

from evenhand import Settings
from evenhand.server.app import openapi_document
from scripts import settings_page
from tests.docs.pages import PAGES, ROOT


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Strictly built, so that a broken link or anchor, or a page that is not in the menu, fails."""
    folder = tmp_path_factory.mktemp("site")
    command = [sys.executable, "-m", "mkdocs", "build", "--strict", "--site-dir", folder]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return {page.name: html.parse(page).getroot() for page in folder.rglob("*.html")}


def test_the_site_loads_nothing_from_another_host(site):
    loaded = {address for page in site.values() for address in page.xpath("//@src | //link/@href")}
    assert any(address.endswith(".js") for address in loaded)
    assert [address for address in loaded if "//" in address] == []
    # Material would fetch the script that draws it.
    assert [name for name, text in PAGES.items() if "```mermaid" in text] == []


def test_the_references_have_every_route_and_exported_name(site):
    routes = site["http-reference.html"].xpath("//h3/code/text()")
    assert {route.split()[1] for route in routes} == set(openapi_document()["paths"])
    described = site["python-reference.html"].xpath("//h3/@id | //p/code/text()")
    assert set(sys.modules["evenhand"].__all__) <= {name.rpartition(".")[2] for name in described}


def test_the_settings_page_is_current():
    assert PAGES["settings.md"] == settings_page.page(), "run `make generated`"


def test_the_readme_links_to_files():
    links = re.findall(r"\]\(([^):#]+)[)#]", PAGES["README.md"])
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []


def test_variables_exist():
    known = {f"EVENHAND_{name.upper()}" for name in Settings.model_fields} | {"EVENHAND_DEBUG", "EVENHAND_URL"}
    assert [(page, name) for page, name in mentions(r"\b(EVENHAND_[A-Z_]+[A-Z])\b") if name not in known] == []


def test_source_files_exist():
    named = mentions(r"`((?:[a-z_]+/)+[a-z_]+\.(?:py|toml|json|sh))`")
    named += [(page, f"{module.replace('.', '/')}.py") for page, module in mentions(r"python -m (benchmarks\.\w+)")]
    roots = ROOT, ROOT / "src/evenhand"
    assert [(page, path) for page, path in named if not any((root / path).exists() for root in roots)] == []


def mentions(pattern):
    found = [(page, name) for page, text in PAGES.items() for name in re.findall(pattern, text)]
    assert found
    return found
