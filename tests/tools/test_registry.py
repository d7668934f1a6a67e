import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from evenhand import Evenhand, create_tool_registry
from evenhand.core.errors import ConfigurationError


def test_a_tool_is_made_once_however_many_threads_ask():
    registry = create_tool_registry()
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda _: registry.sentences, range(32)))) == 1


def test_a_replacement_tool_is_the_one_that_answers(make_engine):
    class Terse:
        is_fake = True

        def summarize(self, findings, language, max_length):
            return f"{len(findings)} in {language}"

    result = make_engine({"summarizer": Terse()}).analyze_text("We are hiring a salesman.", enable_summary=True)
    assert result.summary == "1 in en"
    assert (result.metadata.mock_mode, result.metadata.mock_components) == (True, ["summarizer"])


def test_an_unknown_tool_is_refused():
    with pytest.raises(ConfigurationError, match="no tool named encodr"):
        Evenhand({"encodr": object()})


def test_nothing_heavy_loads_before_it_is_used():
    script = """
import sys
import evenhand
from evenhand.cli.main import evenhand as command
command.main(["--help"], standalone_mode=False)
assert not {"langgraph", "ctranslate2", "sqlalchemy", "dbos", "numpy"} & set(sys.modules)
evenhand.Evenhand()
assert not {"langgraph", "ctranslate2", "py3langid", "sqlalchemy", "dbos"} & set(sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
