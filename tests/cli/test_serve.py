import os

import pytest
import streamlit.web.cli
from typer.testing import CliRunner

from quillprint.cli.main import app
from quillprint.core.errors import Refusal


@pytest.fixture
def serve(monkeypatch):
    """Runs the command up to the point of starting Streamlit, and returns Streamlit's flags."""
    started = []
    monkeypatch.setattr(streamlit.web.cli, "main", lambda words, **_: started.extend(words))
    monkeypatch.setenv("QUILLPRINT_CORPUS", "")
    monkeypatch.setenv("QUILLPRINT_WRITABLE", "")

    def run(*arguments):
        CliRunner().invoke(app, ["serve", *arguments], catch_exceptions=False)
        assert started[1].endswith("app.py")
        return started[2:]

    return run


def test_by_default_the_safe_configuration_is_left_alone(serve):
    assert serve("federalist") == []
    assert os.environ["QUILLPRINT_CORPUS"] == "federalist"
    assert not os.environ["QUILLPRINT_WRITABLE"]


def test_a_host_answers_to_the_names_given(serve):
    assert serve("--host", "0.0.0.0", "--public-name", "books.example", "--no-browser") == [
        "--server.allowedHosts=books.example",
        "--server.address=0.0.0.0",
        "--server.headless=true",
    ]


def test_a_missing_folder_is_refused_before_the_server_starts(serve, tmp_path):
    with pytest.raises(Refusal, match="nowhere"):
        serve(str(tmp_path / "nowhere"))
