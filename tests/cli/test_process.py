"""What only a real process shows: pipes, terminals and start-up."""

import os
import pty
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import yaml

from tests.documents.files import saved

COMMAND = [sys.executable, "-m", "evenhand"]
BIASED = "We want a young salesman."


def on_a_terminal(*arguments, cwd):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm-256color"}
    with subprocess.Popen([*COMMAND, *arguments], stdout=theirs, stderr=theirs, cwd=cwd, env=environment):
        os.close(theirs)
        shown = b""
        with suppress(OSError):
            while chunk := os.read(ours, 4096):
                shown += chunk
    os.close(ours)
    return shown.decode()


def test_a_closed_pipe_ends_quietly(engine):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "bias", "--text", BIASED], stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert done.returncode == 141
    assert b"pipe" not in done.stderr.lower()


def test_progress_shows_on_a_terminal(engine, tmp_path):
    assert "Reviewing" in on_a_terminal("bias", "--text", BIASED, "-o", "out.json", cwd=tmp_path)


def test_no_color_leaves_no_escape(run, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm-256color")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in run("bias", "--text", BIASED).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in run("bias", "--text", BIASED).out


def test_doctor_names_what_is_missing(cli, tmp_path):
    (tmp_path / "no-model").mkdir()
    done = cli("doctor", env={"EVENHAND_MODEL_DIR": str(tmp_path / "no-model")})
    assert done.returncode == 2
    assert "FAIL tool: encoder" in done.stdout
    assert "ok   tool: rules" in done.stdout


def test_help_loads_no_engine_and_no_file_library(cli):
    loaded = cli("bias", "--help", env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert "click" in loaded
    assert [name for name in ("langgraph", "ctranslate2", "openpyxl", "docx", "jinja2") if name in loaded] == []


def test_the_pre_commit_hook_is_a_command_that_works(run, tmp_path):
    (hook,) = yaml.safe_load((Path(__file__).parents[2] / ".pre-commit-hooks.yaml").read_text())
    program, *arguments = hook["entry"].split()
    done = run(*arguments, saved(tmp_path, "README.md", f"# Jobs\n\n{BIASED}"), saved(tmp_path, "empty.md", ""))
    assert (program, done.status) == ("evenhand", 1)
    assert "README.md:3:17" in done.out


def test_a_lone_empty_file_does_not_block_a_commit(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PRE_COMMIT", "1")
    assert run("bias", saved(tmp_path, "empty.md", "")).status == 0
