"""Runs the manual's examples."""

import io
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from evenhand.cli.main import evenhand
from evenhand.features.charter.loading import load_charter
from evenhand.features.risk.catalogue import load_catalogue
from evenhand.tools.rules.protocol import RuleSet
from tests.docs.pages import blocks, commands, pages_with
from tests.rules.trying import hits_in

ADDRESS = "localhost:8000"
# These would never end, or need a download, a provider or an id: only their options are checked.
NOT_RUN = re.compile(r"^(serve|worker|fetch|doctor|translate|keys revoke|prompts pu)|--provider|--translate")


@pytest.mark.parametrize("page", pages_with("python"))
def test_python_examples_run(page, folder, server):
    for _, code in blocks(page, "python"):
        exec(code.replace(ADDRESS, server.address), {})


@pytest.mark.parametrize("page", pages_with("sh", "console"))
def test_commands_run_and_print_what_is_shown(page, folder, server):
    for block in blocks(page, "sh", "console"):
        for command, shown in commands(*block):
            printed = run(command, server)
            assert [line for line in shown if line not in printed] == [], printed


@pytest.mark.parametrize(
    "command",
    [
        "evenhand bias missing.docx",
        "evenhand bias advert.docx --outptu reviewed.docx",
        "EVENHAND_PORT=1 evenhand serve --hots 0.0.0.0",
        "curl localhost:8000/v1/nothing",
    ],
)
def test_a_wrong_example_fails(command, folder, server):
    with pytest.raises(AssertionError):
        run(command, server)


@pytest.mark.parametrize("page", pages_with("toml"))
def test_toml_examples_load(page, tmp_path):
    file = tmp_path / "en" / "example.toml"
    file.parent.mkdir()
    for _, code in blocks(page, "toml"):
        file.write_text(code, encoding="utf-8")
        parts = tomllib.loads(code)
        if "rule" in parts:
            for rule in parts["rule"]:
                check_rule(RuleSet(tmp_path), rule)
        elif "risk" in parts:
            assert load_catalogue(file).own == {entry["id"] for entry in parts["risk"] + parts["action"]}
        else:
            assert load_charter(file).name == parts["name"]


def test_the_pre_commit_example_passes_options_that_work(folder):
    ((_, code),) = blocks("command-line.md", "yaml")
    arguments = yaml.safe_load(code)["repos"][0]["hooks"][0]["args"]
    printed = run_evenhand(["bias", *arguments, "docs/a.md"])
    assert "young" in printed
    assert arguments[-1] not in printed


def test_completion_works_as_it_is_set_up(monkeypatch):
    setup = next(code for _, code in blocks("command-line.md", "sh") if code.startswith("eval")).splitlines()[0]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    typing = 'COMP_WORDS=(evenhand bias --sil) COMP_CWORD=2; _evenhand_completion evenhand; echo "${COMPREPLY[@]}"'
    assert subprocess.check_output(["bash", "-c", f"{setup}\n{typing}"], text=True) == "--silence\n"


def check_rule(rules, rule):
    for example in rule["fires"] + rule["spares"]:
        text = example.replace("[[", "").replace("]]", "")
        found = [text[hit.start : hit.end] for hit in hits_in(rules, text, "en")]
        assert found == re.findall(r"\[\[(.*?)]]", example)


def run(command, server):
    """What an `evenhand` or `curl` command prints. Other programs are not ours to test."""
    words = [word for word in shlex.split(command, comments=True) if not re.match(r"[A-Z][A-Z_]*=", word)]
    if words[:1] == ["evenhand"]:
        return run_evenhand(words[1:])
    return run_curl(command, server) if words[:1] == ["curl"] else ""


def run_evenhand(arguments):
    stdin = b""
    if "<" in arguments:
        *arguments, _, name = arguments
        stdin = Path(name).read_bytes()
    if NOT_RUN.search(" ".join(arguments)):
        arguments = [*arguments, "--help"]
    done = CliRunner().invoke(evenhand, arguments, io.BufferedReader(io.BytesIO(stdin)), standalone_mode=False)
    assert done.exception is None, (arguments, done.exception)
    assert done.return_value in (None, 0, 1), (arguments, done.output)
    return done.output


def run_curl(command, server):
    assert ADDRESS in command
    batch = server.submit(["Il faudrait des bancs sur la place.", "Le maire est un connard."])
    server.work()
    item = server.get(f"/v1/batches/{batch}/results").json()["items"][1]["id"]
    strict = command.replace(ADDRESS, server.address).replace("curl", "curl -sS --fail-with-body --noproxy '*'", 1)
    variables = os.environ | {"ID": batch, "RUN": item}
    done = subprocess.run(["sh", "-c", strict], env=variables, capture_output=True, text=True, check=False)
    assert done.returncode == 0, (command, done.stdout, done.stderr)
    return done.stdout
