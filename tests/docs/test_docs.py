import re
from pathlib import Path

import pytest

from evenhand.features.charter.loading import load_charter
from evenhand.tools.rules.matcher import WordMatcher
from evenhand.tools.rules.protocol import RuleSet
from scripts import settings_page

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(encoding="utf-8"), re.S | re.M)
    assert found
    return found


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_python_examples_run(page):
    for block in blocks(page, "python"):
        exec(block, {})


def test_the_charter_example_loads(tmp_path):
    (tmp_path / "charter.toml").write_text(blocks("docs/charters.md", "toml")[0], encoding="utf-8")
    assert list(load_charter(tmp_path / "charter.toml").categories) == ["growing", "site"]


def test_the_rule_example_fires(tmp_path):
    (tmp_path / "xx").mkdir()
    (tmp_path / "xx" / "rule.toml").write_text(blocks("docs/rules.md", "toml")[0], encoding="utf-8")
    (hit,) = WordMatcher().find(RuleSet(tmp_path), "We need a night doorman.", "xx")
    assert hit.replacement == "door attendant"


def test_links_lead_to_files():
    links = [(page, to) for page in PAGES for to in re.findall(r"\]\(([^):#]+)[)#]", page.read_text(encoding="utf-8"))]
    assert [(page.name, to) for page, to in links if not (page.parent / to).exists()] == []


def test_the_settings_page_is_current():
    assert settings_page.PAGE.read_text(encoding="utf-8") == settings_page.page(), "python -m scripts.settings_page"
