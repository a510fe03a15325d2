import json

import pandas as pd
import pytest

from tests.invented import FAVOURITES, prose


def test_profiles_as_a_table_or_in_words(run, corpus):
    assert run("profiles", corpus).table["sentence length"].between(11, 13).tolist() == [True] * 9
    assert "says “upon” more" in run("profiles", corpus, "--portraits").out


def test_markers_for_two_authors(run, corpus):
    words = run("contrast", corpus, "alder", "BIRCH", "--markers", 12).table["word"]
    assert set(words) == {*FAVOURITES["Alder"], *FAVOURITES["Birch"]}


def test_frequencies_are_printed_with_their_provenance_apart(run, corpus):
    result = run("frequencies", corpus, "--words", 2)
    assert result.table.columns[:3].tolist() == ["Author", "Title", "the"]
    assert json.loads(result.err)["settings"] == {"words": 2, "culling": 0}


def test_distances_are_saved_with_a_placed_document(run, corpus, tmp_path):
    letter, out = tmp_path / "=letter.txt", tmp_path / "out" / "distances.csv"
    letter.write_text(prose("Cedar", 2000, "letter"))
    run("distances", corpus, letter, "--delta", "eder", "--out", out)
    saved = pd.read_csv(out)
    assert saved["Author"][saved["Unknown: =letter"][:9].idxmin()] == "Cedar"
    assert saved["Title"][9] == "'=letter"
    assert json.loads(out.with_suffix(".csv.about.json").read_text())["settings"]["delta"] == "eder"


def test_a_concordance_as_lines_or_rates(run, corpus):
    lines, rates = (
        run("concordance", corpus, "the harbour", *more).table for more in ([], ["--rates"])
    )
    assert set(lines["match"].str.lower()) == {"the harbour"}
    assert rates["uses"].sum() == len(lines)


@pytest.mark.parametrize("wrong", [("--words", 0), ("--culling", 101), ("--delta", "other")])
def test_settings_out_of_range_are_refused(run, corpus, wrong):
    assert run("distances", corpus, *wrong, fails=True).err.count("\n") == 1
