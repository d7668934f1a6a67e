import pytest

from evenhand.core.errors import InputError
from evenhand.documents.toml_files import parse_toml


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_ending_will_do(end):
    assert parse_toml('a = """un\ndeux"""\nb = 1\n'.replace("\n", end)) == {"a": "un\ndeux", "b": 1}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('name\u00a0= "Brest"', "no-break spaces"),
        ('name =\u00a0"Brest"', "no-break spaces"),
        ("name = “Brest”", "curly quotes"),
        ("terms = [« Brest »]", "curly quotes"),
        ('name = "« Brest\u00a0» oops', r"column \d+\)$"),
    ],
)
def test_what_a_word_processor_changed_is_named(line, cause):
    with pytest.raises(InputError, match=f"line 2.*{cause}"):
        parse_toml(f"format = 1\n{line}\n")
