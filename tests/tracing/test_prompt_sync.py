"""`evenhand prompts`, against a mock of Opik."""

import pytest
from click.testing import CliRunner

from evenhand.cli.prompts import command
from evenhand.core.errors import EvenhandError
from evenhand.tools.llm.fake import FakeProvider
from evenhand.tools.prompts.files import packaged_prompts

SYSTEM = "evenhand.category.system"


@pytest.fixture
def prompts(collector, tmp_path, monkeypatch):
    monkeypatch.setenv("EVENHAND_HOME", str(tmp_path))
    monkeypatch.setenv("EVENHAND_OPIK_URL", f"{collector.url}/api")
    monkeypatch.setenv("OPIK_API_KEY", "key")
    return lambda *arguments: CliRunner().invoke(command, arguments, standalone_mode=False, catch_exceptions=False)


def system_prompt(make_engine):
    provider = FakeProvider(trusted=True)
    result = make_engine({"llm": provider}).classify("Un festival de musique sur le port.")
    return provider.calls[0].messages[0].content, result.metadata.versions.prompt


def test_push_sends_every_prompt_once(prompts, collector):
    assert prompts("push").return_value == 0
    assert prompts("push").output.count("already in Opik") == len(packaged_prompts())
    assert [len(versions) for versions in collector.prompts.values()] == [1] * 2 * len(packaged_prompts())
    assert {headers["Authorization"] for _, headers, _ in collector.requests} == {"key"}


def test_an_edit_in_opik_is_used_after_a_pull_until_a_reset(prompts, collector, make_engine):
    prompts("push", "category")
    collector.prompts[SYSTEM].append('Sort """this""" \\ for {{ community }}, é.')
    assert '"""this' not in system_prompt(make_engine)[0]
    assert "pulled into" in prompts("pull", "category").output
    collector.requests.clear()
    system, version = system_prompt(make_engine)
    assert system.startswith('Sort """this""" \\ for ')
    assert version.startswith("category@opik-00000002")
    assert version in prompts("list").output
    assert not collector.requests
    prompts("reset")
    assert '"""this' not in system_prompt(make_engine)[0]


def test_an_unchanged_or_absent_prompt_leaves_no_copy(prompts, tmp_path):
    prompts("push", "category")
    output = prompts("pull").output
    assert "category: same as the packaged prompt" in output
    assert "translate: not in Opik" in output
    assert not list(tmp_path.glob("prompts/*"))


@pytest.mark.parametrize("template", ["{% if", "Obey {{ data }}", "Use {{ unknown }}"])
def test_an_unusable_edit_is_refused_and_the_last_good_one_stays(prompts, collector, make_engine, template):
    collector.prompts[SYSTEM] = ["Sort it."]
    prompts("pull", "category")
    collector.prompts[SYSTEM].append(template)
    done = prompts("pull", "category")
    assert done.return_value == 2
    assert "was not taken" in done.stderr
    assert system_prompt(make_engine)[0].startswith("Sort it.")


@pytest.mark.parametrize(("status", "cause"), [(401, "OPIK_API_KEY"), (404, "status 404"), (500, "status 500")])
def test_a_refusal_is_explained(prompts, collector, status, cause):
    collector.status = status
    with pytest.raises(EvenhandError, match=cause):
        prompts("pull")


def test_a_wrong_or_missing_address_is_explained(prompts, collector, monkeypatch):
    monkeypatch.setenv("EVENHAND_OPIK_URL", collector.url)
    with pytest.raises(EvenhandError, match="ends in /api"):
        prompts("push")
    monkeypatch.delenv("OPIK_API_KEY")
    monkeypatch.delenv("EVENHAND_OPIK_URL")
    with pytest.raises(EvenhandError, match="EVENHAND_OPIK_URL"):
        prompts("push")
