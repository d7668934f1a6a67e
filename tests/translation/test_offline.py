"""Offline translation with a real model, and what is said when there is none."""

import asyncio
import json
import shutil
from importlib.util import find_spec

import pytest
from huggingface_hub import snapshot_download

from evenhand.tools.translator.fetch import locate_model


def test_title_and_text_are_translated(t5):
    result = asyncio.run(t5.translate_async("The library should open on Sundays.", title="The school", target="fr"))
    assert (result.status, result.source_language, result.target_language) == ("success", "en", "fr")
    assert "bibliothèque" in result.translated
    assert "école" in result.translated_title
    assert result.original == result.text == "The library should open on Sundays."
    assert result.metadata.versions.model == "google-t5/t5-small"
    assert not result.warnings


def test_placeholders_links_and_numbers_come_through(t5):
    kept = ["[PERSONNE_1]", "[EMAIL_12]", "https://example.org/a_b?x=1&y=2", "06 12 34 56 78", "347", "😀", "王伟"]
    text = "Ask {} or write to {}. The plan is at {}, or call {}. We need {} trees {}. We met {} yesterday."
    result = t5.translate(text.format(*kept))
    assert result.status == "success"
    assert [result.translated.count(literal) for literal in kept] == [1] * len(kept)
    assert "arbres" in result.translated


def test_the_layout_stays(t5):
    lines = t5.translate("- Plant more trees\r\n\r\n  2. Open the school\r\n").translated.split("\r\n")
    assert [line[:5] for line in lines] == ["- Pla", "", "  2. ", ""]
    assert "école" in lines[2]


def test_a_direction_that_the_model_lacks_fails(t5):
    result = t5.translate("Nous voulons davantage de bancs sur la place du marché.")
    assert (result.status, result.translated) == ("failed", None)
    assert "does not translate from fr to en" in result.errors[0]


def test_other_languages_must_be_allowed(t5, make_engine):
    assert "EVENHAND_TRANSLATION_LANGUAGES" in t5.translate("The house is small.", target="de").errors[0]
    wider = make_engine(translation_model="google-t5/t5-small", translation_languages="en, DE")
    assert "Haus" in wider.translate("The house is small.", target="de").translated


def test_a_converted_folder_works_offline(t5, make_engine, tmp_path):
    shutil.copytree(locate_model("google-t5/t5-small", t5.settings), tmp_path / "mt-en-fr")
    engine = make_engine(translation_model=f"{tmp_path}/mt-{{source}}-{{target}}", offline=True)
    assert "maison" in engine.translate("The house is small.").translated


def test_a_folder_of_published_files_is_converted_once(make_engine, tmp_path):
    folder = snapshot_download(
        "google-t5/t5-small", allow_patterns=["config.json", "model.safetensors", "spiece.model"]
    )
    engine = make_engine(translation_model=folder, cache_dir=tmp_path, offline=True)
    assert "maison" in engine.translate("The house is small.").translated
    (built,) = tmp_path.glob("*/model.bin")
    made = built.stat().st_mtime_ns
    assert locate_model(folder, engine.settings) == built.parent
    assert built.stat().st_mtime_ns == made


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (None, "no such folder"),
        ({}, "has none of"),
        ({"model.bin": "cut short"}, "cannot be used"),
        ({"model.safetensors": "", "config.json": '{"model_type": "bert"}'}, "neither an OPUS-MT model nor a T5"),
        *([] if find_spec("torch") else [({"pytorch_model.bin": ""}, "evenhand[translate]")]),
    ],
)
def test_a_bad_folder_is_named_as_the_cause(make_engine, tmp_path, files, cause):
    folder = tmp_path / "model"
    if files is not None:
        folder.mkdir()
        for name, content in files.items():
            (folder / name).write_text(content)
    result = make_engine(translation_model=str(folder), cache_dir=tmp_path / "cache").translate("The house is small.")
    assert (result.status, result.translated) == ("failed", None)
    assert cause in result.errors[0]
    assert not list(tmp_path.glob("cache/*.partial"))


def test_with_no_translator_it_fails_clearly(make_engine, tmp_path):
    engine = make_engine(translation_model="nobody/no-model", offline=True, cache_dir=tmp_path)
    result = engine.translate("Nous voulons des bancs.", title="Bancs")
    assert (result.status, result.translated, result.translated_title) == ("failed", None, None)
    assert "downloads are turned off" in result.errors[0]
    assert "--provider" in result.errors[0]


def test_the_command_translates_rows_in_order_and_reports_a_failed_one(t5, cli):
    rows = [{"id": 1, "text": "The house is small."}, {"id": 2, "text": ""}, {"id": 3, "text": "Oui", "lang": "fr"}]
    done = cli(
        *("translate", "-", "--to", "fr", "--format", "jsonl"),
        stdin="".join(f"{json.dumps(row)}\n" for row in rows).encode(),
        env={"EVENHAND_TRANSLATION_MODEL": "google-t5/t5-small"},
    )
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(result["id"], result["status"]) for result in results] == [(1, "success"), (2, "failed"), (3, "success")]
    assert "maison" in results[0]["translated"]
    assert done.returncode == 2
