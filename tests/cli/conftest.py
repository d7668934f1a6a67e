import io
import sys
from types import SimpleNamespace

import pytest

from evenhand.cli.main import main


@pytest.fixture
def run(make_engine, tmp_path, monkeypatch, capsys):
    """Runs the command in this process, in `tmp_path`, with the model that is already loaded."""
    monkeypatch.setattr("evenhand.cli.review.Evenhand", make_engine)
    monkeypatch.chdir(tmp_path)

    def command(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["evenhand", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        with pytest.raises(SystemExit) as ending:
            main()
        out, err = capsys.readouterr()
        return SimpleNamespace(status=ending.value.code, out=out, err=err)

    return command
