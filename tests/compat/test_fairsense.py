"""Programs written for FairSense."""

import csv
import io
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from evenhand import EvenhandError
from evenhand.compat import BiasResult, FairSense, analyze_text, assess_risk, get_config, server
from evenhand.tools.llm.fake import FakeProvider

ADVERT = "We want a young salesman."


def test_a_text_gives_instances_as_dicts():
    result = FairSense().analyze_text(ADVERT, "run-1", temperature=0.2, enable_summary=True)
    assert (result.status, result.bias_detected, result.metadata.run_id) == ("success", True, "run-1")
    assert "gender" in {instance["type"] for instance in result.bias_instances}
    assert all(ADVERT[one["start_char"] : one["end_char"]] == one["text_span"] for one in result.bias_instances)
    assert result.bias_analysis.bias_instances[0].text_span == result.bias_instances[0]["text_span"]
    assert result.summary
    assert "<span" in result.highlighted_html
    assert (result.ocr_text, result.metadata.workflow_id, result.metadata.mock_mode) == (None, "bias_text", False)
    assert BiasResult.model_validate_json(result.model_dump_json()) == result


def test_an_empty_text_is_a_failed_result():
    result = analyze_text("")
    assert (result.status, result.bias_detected, bool(result.errors)) == ("failed", None, True)


def test_options_reach_the_provider_and_unknown_ones_are_named(make_engine):
    provider = FakeProvider(trusted=True)
    fairsense = FairSense(engine=make_engine({"llm": provider}))
    result = fairsense.analyze_text(ADVERT, max_tokens=321, temperature=0.4, top_k=3)
    assert (provider.calls[0].max_tokens, provider.calls[0].temperature) == (321, 0.4)
    assert "The option top_k has no effect here." in result.warnings


def test_a_picture_is_read_from_bytes_or_a_path(tmp_path):
    picture, data = Image.new("RGB", (640, 120), "white"), io.BytesIO()
    ImageDraw.Draw(picture).text((20, 35), ADVERT, "black", ImageFont.load_default(40))
    picture.save(data, "PNG")
    result = FairSense().analyze_image(data.getvalue())
    assert "salesman" in result.ocr_text
    assert result.bias_instances[0]["evidence_source"] == "ocr_text"
    assert result.image_base64.startswith("data:image/")
    assert "absent.png" in FairSense().analyze_image(tmp_path / "absent.png").errors[0]


def test_a_risk_assessment_has_dicts_a_table_and_a_file():
    result = assess_risk("An AI system ranks job applicants from their CVs.", top_k=4, run_id="0123456789")
    assert len(result.risks) >= 4
    assert all(risk["name"] == risk["risk_name"] for risk in result.risks)
    assert result.rmf_recommendations[result.risks[0]["id"]][0]["function"] in ("GOVERN", "MAP", "MEASURE", "MANAGE")
    assert len(result.embedding) == 384
    assert "<table" in result.html_table
    assert Path(result.csv_path).name == "risk_assessment_01234567.csv"
    with Path(result.csv_path).open(encoding="utf-8-sig") as file:
        assert next(csv.DictReader(file))["risk_id"] == result.risks[0]["id"]


def test_dotenv_is_read_after_the_environment(monkeypatch):
    lines = ["FAIRSENSE_LLM_PROVIDER=fake", "GEMINI_MODEL=from-file", "CLAUDE_MODEL=from-file", "PORT=no", "MINE=1"]
    Path(".env").write_text("\r\n".join(lines), encoding="utf-8-sig")
    monkeypatch.setenv("CLAUDE_MODEL", "from-environment")
    assert (get_config().gemini_model, get_config().claude_model) == ("from-file", "from-environment")
    assert FairSense().analyze_text(ADVERT).metadata.mock_mode


def test_a_bad_variable_is_named(monkeypatch):
    monkeypatch.setenv("FAIRSENSE_LLM_TEMPERATURE", "hot")
    with pytest.raises(EvenhandError, match="LLM_TEMPERATURE"):
        FairSense()


def test_instances_share_an_engine_and_the_launcher_is_exported():
    assert FairSense().engine is FairSense().engine
    assert server.ServerLauncher(port=8123).url.endswith(":8123")
