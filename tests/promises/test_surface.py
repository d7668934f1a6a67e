import json
from typing import Literal

import click
import pytest
from fastapi import FastAPI
from pydantic import create_model

import evenhand
from tests.promises.snapshot import SNAPSHOT, breaks, refresh
from tests.promises.surface import add_command, add_python, add_routes, current


@pytest.fixture(scope="module")
def promised():
    return json.loads(SNAPSHOT.read_text(encoding="utf-8"))


def test_nothing_public_is_removed_renamed_or_newly_required(promised):
    assert breaks(promised, current()) == []


def test_changes_to_the_real_code_are_caught(promised, monkeypatch):
    monkeypatch.setattr(evenhand, "__all__", [name for name in evenhand.__all__ if name != "EvenhandError"])
    monkeypatch.setattr(evenhand.Evenhand, "subscribe", lambda self, listener: None)
    assert set(breaks(promised, current())) == {
        "evenhand.EvenhandError: it is gone",
        "evenhand.Evenhand.subscribe(): subscriber is gone",
        "evenhand.Evenhand.subscribe(): listener is newly required",
    }


def surface_of(add, *arguments):
    add(surface := {}, *arguments)
    return surface


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        (lambda text, title="", lang=None, *, strict=False: 0, None),
        (lambda text="", title="": 0, None),
        (lambda text: 0, "title is gone"),
        (lambda text, title: 0, "title is newly required"),
        (lambda text, title="", *, lang: 0, "lang is newly required"),
        (lambda text, lang=None, title="": 0, "title: no longer `at position 1`"),
        (lambda text, /, title="": 0, "text: no longer `by keyword`"),
    ],
)
def test_a_changed_signature(changed, expected):
    found = breaks(surface_of(add_python, "f", lambda text, title="": 0), surface_of(add_python, "f", changed))
    assert found == ([f"f(): {expected}"] if expected else [])


def command(*flags, choices=("csv", "json"), **traits):
    option = click.Option(flags, type=click.Choice(choices), **traits)
    return surface_of(add_command, "tool", click.Group(commands=[click.Command("go", params=[option])]))


@pytest.mark.parametrize(
    ("changed", "expected"),
    [
        (command("--format", "-f", choices=["csv", "json", "html"]), None),
        (command("--as"), "--format is gone"),
        (command("--format", choices=["csv"]), "--format: no longer `= json`"),
        (command("--format", required=True), "--format is newly required"),
    ],
)
def test_a_changed_flag(changed, expected):
    assert breaks(command("--format"), changed) == ([f"tool go: {expected}"] if expected else [])


def route(path="/go", given=None, shown=None, shape="Part"):
    body = create_model("Body", text=(str, ...), **(given or {}))
    part = create_model(shape, **(shown or {"kind": (Literal["a", "b"], ...)}))
    app = FastAPI()

    @app.post(path)
    def go(request: body) -> create_model("Answer", parts=(list[part], ...)): ...

    return surface_of(add_routes, app.openapi())


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"given": {"lang": (str, "")}, "shown": {"kind": (Literal["a", "b", "c"], ...), "size": (int, ...)}}, None),
        ({"shape": "Renamed"}, None),
        ({"path": "/went"}, "it is gone"),
        ({"given": {"lang": (str, ...)}}, "body application/json: lang is newly required"),
        ({"shown": {"sort": (str, ...)}}, "answer 200 application/json: parts: kind is gone"),
        ({"shown": {"kind": (Literal["a"], ...)}}, 'answer 200 application/json: parts: kind: no longer `= "b"`'),
    ],
)
def test_a_changed_route(change, expected):
    assert breaks(route(), route(**change)) == ([f"POST /go: {expected}"] if expected else [])


def test_refreshing_only_adds(tmp_path):
    path, grown = tmp_path / "surface.json", command("--format", "-f")
    assert refresh(path, command("--format")) == refresh(path, grown) == []
    assert refresh(path, command("--format")) == ["tool go: -f is gone"]
    assert json.loads(path.read_text()) == grown
