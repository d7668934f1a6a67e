import json

import pytest

from tests.documents.files import pdf, saved

BIASED = "We want a young salesman."
CLEAN = "The library opens at nine on Saturdays."


def rows(done):
    return [json.loads(line) for line in done.out.splitlines()]


@pytest.mark.parametrize(
    ("command", "text", "status"),
    [
        ("bias", CLEAN, 0),
        ("bias", BIASED, 1),
        ("bias", " ", 2),
        ("validate", "Je propose d'ajouter des bancs près de l'école de la commune.", 0),
        ("validate", "Le maire est un connard.", 1),
        ("anonymize", "Write to ana@example.org", 0),
    ],
)
def test_exit_status(run, command, text, status):
    assert run(command, "--text", text).status == status


def test_a_broken_row_fails_alone_and_every_row_is_printed(run):
    lines = f'{{"id": "a", "text": "{BIASED}"}}\n\n{{"id": "b"}}\nnot json\n{{"id": "d", "body": "{CLEAN}"}}\n'
    done = run("bias", "--format", "jsonl", stdin=lines.encode())
    assert [(row["id"], row["status"]) for row in rows(done)] == [
        ("a", "success"),
        ("b", "failed"),
        (4, "failed"),
        ("d", "success"),
    ]
    assert done.status == 2
    assert [line.split(": ")[1] for line in done.err.splitlines()] == [f"standard input, line {n}" for n in (3, 4)]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.txt"], "absent.txt: No such file"),
        (["program.bin"], "is binary"),
        (["big.txt"], "over the limit of 1,048,576 bytes"),
        (["empty.txt"], "no text"),
        (["doubt.csv"], '--text-column: "avis", "message"'),
        (["--colour"], "--colour"),
        (["a.txt", "--format", "yaml"], "yaml"),
        (["a.txt", "--text", "b"], "not both"),
        (["a.txt", "--provider", "nobody"], "provider"),
        (["a.txt", "--charter", "absent.toml"], "absent.toml"),
        (["a.txt", "--allow", " "], "allowed_terms"),
        (["a.txt", "-o", "absent/out.csv"], "folder does not exist"),
        (["a.txt", "-o", "out.pdf"], ".pdf files cannot be written"),
        (["a.txt", "-o", "./a.txt"], "is an input"),
        (["a.txt", "-o", "link.txt"], "is an input"),
        ([".", "-o", "a.txt"], "is an input"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(run, tmp_path, arguments, cause):
    files = {"a.txt": CLEAN, "big.txt": "a " * 2**21, "empty.txt": "", "doubt.csv": "avis;message\noui;non\n"}
    for name, content in files.items():
        saved(tmp_path, name, content)
    if "program.bin" in arguments:
        saved(tmp_path, "program.bin", b"\x7fELF\0\1")
    (tmp_path / "link.txt").symlink_to("a.txt")
    done = run("bias", *arguments)
    assert (done.status, done.out, done.err.count("\n")) == (2, "", 1)
    assert cause in done.err
    assert (tmp_path / "a.txt").read_text() == CLEAN


def test_the_size_limit_is_a_setting(run, monkeypatch):
    monkeypatch.setenv("EVENHAND_MAX_TEXT_BYTES", "20")
    done = run("bias", "--text", BIASED)
    assert done.status == 2
    assert "over the limit of 20 bytes" in done.err


def test_json_is_an_object_for_one_text_and_an_array_for_rows(run, tmp_path):
    (tmp_path / "docs").mkdir()
    saved(tmp_path, "docs/a.md", CLEAN)
    saved(tmp_path, "a.csv", f"text\n{CLEAN}\n")
    shapes = {("--text", CLEAN): dict, ("docs/a.md",): dict, ("-",): dict, ("a.csv",): list, ("docs",): list}
    for arguments, shape in shapes.items():
        assert type(json.loads(run("bias", *arguments, "--format", "json", stdin=CLEAN.encode()).out)) is shape


def test_in_a_folder_a_bad_file_fails_alone(run, tmp_path):
    for name, content in {"a.docx": "no", "b.md": "", "c.pdf": pdf([BIASED]), "d.html": f"<p>{CLEAN}"}.items():
        saved(tmp_path, name, content)
    done = run("bias", ".", "--format", "jsonl")
    assert [(row["id"], row["bias_detected"]) for row in rows(done)] == [
        ("a.docx", None),
        ("c.pdf", True),
        ("d.html", False),
    ]
    assert done.status == 2


def test_a_blank_page_is_never_passed_as_clean(run, tmp_path):
    shown = run("bias", saved(tmp_path, "a.pdf", pdf([CLEAN], []))).out
    assert "not fully checked" in shown
    assert "page 2" in shown


def test_a_term_can_be_allowed_and_a_rule_silenced(run):
    def found(*options):
        findings = json.loads(run("bias", "--text", BIASED, "--format", "json", *options).out)["findings"]
        return {finding["text_span"]: finding["source"] for finding in findings}

    rule = found()["salesman"]
    assert "salesman" not in found("--allow", "Salesman")
    assert rule not in found("--silence", rule).values()
    assert "young" in found("--silence", rule)


def test_a_files_name_cannot_drive_the_terminal(run):
    assert "\x1b" not in run("bias", "\x1b[2J.txt").err


def test_run_takes_a_feature_by_name(run):
    assert "category" in json.loads(run("run", "classify", "--text", CLEAN, "--format", "json").out)
    assert "no feature named tarot" in run("run", "tarot", "--text", CLEAN).err


def test_a_long_file_gives_its_findings_without_being_printed_again(run, tmp_path):
    path = saved(tmp_path, "guide.md", f"{CLEAN}\n" * 60 + BIASED)
    shown = run("bias", str(path)).out
    assert f"{path}:61:17" in shown
    assert CLEAN not in shown
    assert CLEAN in run("correct", str(path)).out
