"""The one way to run a command: through `main`, as the shell does."""

import io
import json
from typing import NamedTuple

import pandas as pd
import pytest

from quillprint.cli.main import main
from tests.invented import invented_shelf, prose, write_folder


class Printed(NamedTuple):
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def table(self):
        return pd.read_csv(io.StringIO(self.out))


@pytest.fixture
def run(monkeypatch, capsys):
    """Runs a command, checks its status, and returns what it printed."""

    def command(*arguments, stdin="", fails=False):
        monkeypatch.setattr("sys.argv", ["quillprint", *map(str, arguments)])
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(stdin.encode())))
        with pytest.raises(SystemExit) as ending:
            main()
        printed = Printed(*capsys.readouterr())
        assert bool(ending.value.code) == fails, printed
        return printed

    return command


@pytest.fixture
def corpus(tmp_path):
    return write_folder(invented_shelf(), tmp_path / "books")


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_text(prose("Birch", 2000, "letter"))
    return tmp_path / "letter.txt"
