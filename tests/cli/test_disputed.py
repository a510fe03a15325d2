import io
import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from quillprint.cli.main import app
from tests.invented import invented_shelf, prose, write_folder


@pytest.fixture
def corpus(tmp_path):
    return write_folder(invented_shelf(), tmp_path / "books")


@pytest.fixture
def letter(tmp_path):
    (tmp_path / "letter.txt").write_text(prose("Birch", 2000, "letter"))
    return tmp_path / "letter.txt"


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def table(*arguments):
    return pd.read_csv(io.StringIO(run(*arguments)))


def test_verdicts_as_json_and_in_words(corpus, letter):
    (row,) = json.loads(run("disputed", corpus, letter, "--json"))
    assert (row["title"], row["verdict"], row["reason"]) == ("letter", "Birch", None)
    assert "Birch: all three methods agree." in run("disputed", corpus, letter)


def test_the_discriminant_on_the_shelfs_own_disputed_works():
    pair = "discriminant", "federalist", "Hamilton", "Madison"
    scores = table(*pair, "--feature", "upon", "--feature", "there")
    assert scores["verdict"].tolist() == ["Madison"] * 12
    assert table(*pair, "--forward")["feature"][0] == "upon"


def test_hands_and_windows(corpus, letter):
    letter.write_text(f"{letter.read_text()}\n\n{prose('Alder', 2000, 'postscript')}")
    assert table("rolling", corpus, letter)["author"].tolist() == ["Birch", "Alder"]
    windows = table("rolling", corpus, letter, "--windows")
    assert windows["Birch"].iloc[0] > 0.9 > 0.1 > windows["Birch"].iloc[-1]


def test_verification_and_the_odd_one_out(corpus, letter):
    answers = [
        table("verify", corpus, author, letter)["answer"][0] for author in ("Birch", "Cedar")
    ]
    assert answers == ["yes", "no"]
    letter.rename(corpus / "Cedar" / "letter.txt")
    assert table("odd-one-out", corpus, "Cedar").loc[0, ["title", "rival"]].tolist() == [
        "letter",
        "Birch",
    ]
