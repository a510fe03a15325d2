import io
import json

import pandas as pd
import pytest
from typer.testing import CliRunner

from quillprint.cli.main import app
from quillprint.core.errors import Refusal
from tests.invented import FAVOURITES, invented_shelf, prose, write_folder


@pytest.fixture
def run(tmp_path):
    corpus = write_folder(invented_shelf(), tmp_path / "books")

    def command(name, *arguments):
        line = [name, str(corpus), *map(str, arguments)]
        return CliRunner().invoke(app, line, catch_exceptions=False)

    return command


def table(result):
    return pd.read_csv(io.StringIO(result.stdout))


def test_profiles_as_a_table_or_in_words(run):
    assert table(run("profiles"))["sentence length"].between(11, 13).tolist() == [True] * 9
    assert "says “upon” more" in run("profiles", "--portraits").stdout


def test_markers_for_two_authors(run):
    words = table(run("contrast", "Alder", "Birch", "--markers", 12))["word"]
    assert set(words) == {*FAVOURITES["Alder"], *FAVOURITES["Birch"]}


def test_frequencies_are_printed_with_their_provenance_apart(run):
    result = run("frequencies", "--words", 2)
    assert table(result).columns[:3].tolist() == ["Author", "Title", "the"]
    assert json.loads(result.stderr)["settings"] == {"words": 2, "culling": 0}


def test_distances_are_saved_with_a_placed_document(run, tmp_path):
    letter, out = tmp_path / "=letter.txt", tmp_path / "out" / "distances.csv"
    letter.write_text(prose("Cedar", 2000, "letter"))
    run("distances", letter, "--delta", "eder", "--out", out)
    saved = pd.read_csv(out)
    assert saved["Author"][saved["Unknown: =letter"][:9].idxmin()] == "Cedar"
    assert saved["Title"][9] == "'=letter"
    assert json.loads(out.with_suffix(".csv.about.json").read_text())["settings"]["delta"] == "eder"


def test_a_concordance_as_lines_or_rates(run):
    lines, rates = (table(run("concordance", "the harbour", *more)) for more in ([], ["--rates"]))
    assert set(lines["match"].str.lower()) == {"the harbour"}
    assert rates["uses"].sum() == len(lines)


@pytest.mark.parametrize("wrong", [("--words", 0), ("--culling", 101), ("--delta", "other")])
def test_settings_out_of_range_are_refused(run, wrong):
    with pytest.raises(Refusal):
        run("distances", *wrong)
